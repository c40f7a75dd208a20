import threading
from contextlib import suppress

import pytest
from celery import current_app

from dexweb import broker


@pytest.fixture
def folders(tmp_path):
    return dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(tmp_path))


def test_files_that_a_crash_left_empty_stop_nothing(folders, tmp_path):
    for name in (".exchange", "crashed.exchange", "0_0.crashed.msg"):
        (tmp_path / name).touch()
    with current_app.connection_for_write(transport_options=folders) as connection:
        queue = connection.SimpleQueue("crashed", no_ack=True)
        queue.put("job")
        assert queue.get(timeout=30).payload == "job"


def test_a_reader_never_meets_half_a_message(folders):
    count, received = 2000, []

    def send():
        with current_app.connection_for_write(transport_options=folders) as connection:
            queue = connection.SimpleQueue("quick")
            for number in range(count):
                queue.put(number)

    with current_app.connection_for_read(transport_options=folders) as connection:
        assert isinstance(connection.transport, broker.Transport)
        queue = connection.SimpleQueue("quick", no_ack=True)
        (sender := threading.Thread(target=send)).start()
        while sender.is_alive() or queue.qsize():
            with suppress(queue.Empty):
                received.append(queue.get_nowait().payload)
    assert sorted(received) == list(range(count))
