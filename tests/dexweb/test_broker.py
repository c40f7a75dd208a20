import threading
from contextlib import suppress

from celery import current_app

from dexweb import broker


def test_a_reader_never_meets_half_a_message(tmp_path):
    folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(tmp_path))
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
