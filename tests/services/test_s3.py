"""The S3 storage as the settings make it: what it sends, and against a real SeaweedFS."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from botocore.exceptions import ClientError
from django.core.files.base import ContentFile
from storages.backends.s3 import S3Storage

from dexweb import environment
from tests.services.programs import SeaweedFS


class Caught(Exception):
    """Holds a request, which never leaves the process."""


@pytest.fixture
def storage_at(monkeypatch):
    def storage_at(endpoint, **settings):
        usual = {"ACCESS_KEY": SeaweedFS.access_key, "SECRET_KEY": SeaweedFS.secret_key}
        monkeypatch.setenv("DEX_STORAGE_URL", "s3://dex-files/trial")
        for name, value in {"ENDPOINT": endpoint, **usual, **settings}.items():
            monkeypatch.setenv(f"DEX_S3_{name}", value)
        return S3Storage(**environment.file_storage()["OPTIONS"])

    return storage_at


@pytest.mark.parametrize(
    ("host", "style"),
    [
        ("s3.oss-cn-hangzhou.aliyuncs.com", "virtual"),
        ("cos.ap-guangzhou.myqcloud.com", "virtual"),
        ("obs.cn-north-4.myhuaweicloud.com", "virtual"),
        ("s3.example.test", "path"),
    ],
)
def test_the_address_suits_the_provider(host, style):
    assert environment.s3_addressing(urlsplit(f"https://{host}")) == style


@pytest.mark.parametrize(
    ("style", "address"),
    [("", "s3.example.test/dex-files"), ("virtual", "dex-files.s3.example.test")],
)
def test_an_upload_is_a_plain_body_with_no_trailer(storage_at, style, address):
    def catch(request, **event):
        raise Caught(request)

    storage = storage_at("https://s3.example.test", ADDRESSING=style)
    storage.connection.meta.client.meta.events.register("before-send", catch)
    with pytest.raises(Caught) as caught:
        storage.save("spec.txt", ContentFile(b"text"))
    (request,) = caught.value.args
    assert (request.method, request.url) == ("PUT", f"https://{address}/trial/spec.txt")
    assert request.headers["Content-Length"] == "4"
    assert "aws-chunked" not in str(request.headers)
    assert "checksum" not in str(request.headers).lower()


@pytest.mark.skipif(not shutil.which("weed"), reason="It needs SeaweedFS.")
@pytest.mark.slow
def test_seaweedfs_keeps_small_and_large_files(storage_at):
    files = {"models/large.zip": os.urandom(9 * 1024**2), "uploads/需求 1+1.txt": b"text"}
    with SeaweedFS() as seaweed:
        storage = storage_at(seaweed.url)
        storage.bucket.create()
        for name, content in files.items():
            assert storage.save(name, ContentFile(content)) == name
            assert storage.open(name).read() == content
        assert storage.listdir("") == (["models", "uploads"], [])
        assert storage.get_modified_time("models/large.zip")
        storage.delete("models/large.zip")
        assert not storage.exists("models/large.zip")
        with pytest.raises(ClientError, match="SignatureDoesNotMatch"):
            storage_at(seaweed.url, SECRET_KEY="wrong").listdir("")
