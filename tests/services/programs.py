"""A real SeaweedFS and a real nginx, on loopback, that last as long as a `with` block."""

import json
import signal
import socket
import subprocess
from contextlib import suppress

import psutil

from benchmarks._programs import Program, free_port

NGINX = """
daemon off;
master_process off;
user root;  # As root, it would look for a group that Debian lacks. For others it means nothing.
pid {folder}/pid;
events {{}}
http {{
    access_log {folder}/access.log;
    client_body_temp_path {folder}/bodies;
    proxy_temp_path {folder}/answers;
    server {{
        listen 127.0.0.1:{port} ssl;
        listen 127.0.0.1:{plain_port};
        ssl_certificate {folder}/certificate.pem;
        ssl_certificate_key {folder}/key.pem;
        {location}
    }}
}}
"""


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


class Listener(Program):
    def answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class SeaweedFS(Listener):
    access_key = "dex"
    secret_key = "for-seaweed"

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def command(self):
        keys = {"accessKey": self.access_key, "secretKey": self.secret_key}
        identity = {"name": "dex", "credentials": [keys], "actions": ["Admin"]}
        (self.folder / "s3.json").write_text(json.dumps({"identities": [identity]}))
        options = {
            "dir": self.folder,
            "ip": "127.0.0.1",
            "master.peers": "none",
            "master.telemetry": "false",
            "master.volumeSizeLimitMB": 64,
            "volume.minFreeSpace": "100MiB",
            "s3": "true",
            "s3.config": "s3.json",
            "s3.port": self.port,
            "s3.port.grpc": free_port(),
            "s3.port.iceberg": 0,
            "s3.localSocket": self.folder / "s3.sock",
            "filer.localSocket": self.folder / "filer.sock",
        }
        for part in ("master", "volume", "filer"):
            options |= {f"{part}.port": free_port(), f"{part}.port.grpc": free_port()}
        arguments = [f"-{name}={value}" for name, value in options.items()]
        return ["weed", "server", *arguments]


class Nginx(Listener):
    """Serves one `location` block with TLS on `port`, and without on `plain_port`."""

    stop_signal = signal.SIGTERM

    def __init__(self, location):
        super().__init__()
        self.location = location
        self.plain_port = free_port()
        self.certificate = self.folder / "certificate.pem"

    def command(self):
        key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem"
        subject = "-subj /CN=dex -addext subjectAltName=IP:127.0.0.1"
        command = f"openssl req -x509 {key} {subject} -out {self.certificate.name}"
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)
        configuration = self.folder / "nginx.conf"
        configuration.write_text(NGINX.format(**vars(self)))
        return ["nginx", "-e", "stderr", "-c", configuration]
