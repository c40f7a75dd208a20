import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

from benchmarks._programs import DEX
from dexweb.serving import allow_open_files
from tests.server import Server

COUNT = 1100  # Past both select()'s last descriptor and the usual limit on open files.
WITH_THE_USUAL_LIMIT = ["bash", "-c", 'ulimit -Sn 1024; exec "$@"', "bash"]


def test_a_crowd_of_open_connections_is_served(tmp_path):
    allow_open_files(2 * COUNT)
    dex = [*WITH_THE_USUAL_LIMIT, *DEX]
    with Server(tmp_path, "--no-workers", dex=dex) as server, ExitStack() as stack:
        address = ("127.0.0.1", urlsplit(server.url).port)
        crowd = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(COUNT)]
        for connection in crowd:
            connection.sendall(b"GET /static/icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert {connection.recv(12) for connection in crowd} == {b"HTTP/1.1 200"}
