import os
import subprocess

import pytest

from benchmarks._programs import DEX, dex_environment
from dexweb import environment
from extraction.messages import InputError

S3 = {"DEX_STORAGE_URL": "s3://bucket", "DEX_S3_ENDPOINT": "http://127.0.0.1:9000"}
S3_KEYS = {"DEX_S3_ACCESS_KEY": "key", "DEX_S3_SECRET_KEY": "hunter2"}


def read_all(folder):
    environment.refuse_misspelt_names()
    for read in (environment.secret_key, environment.database):
        read(folder)
    for name in ("public_url", "broker_url", "file_storage", "identity_provider", "log_level"):
        getattr(environment, name)()


def dex(folder, *arguments, **settings):
    command = [*DEX, *arguments]
    values = dex_environment(folder, **settings)
    return subprocess.run(command, env=values, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"DEX_DATABASE": "postgres://dex:hunter2@db/dex"}, "Did you mean DEX_DATABASE_URL"),
        ({"DEX_DATABASE_URL": "mysql://dex:hunter2@db/dex"}, "DEX_DATABASE_URL must look like"),
        (
            {"DEX_DATABASE_URL": "postgres://dex:hunter2/x@db/dex"},
            "DEX_DATABASE_URL must look like",
        ),
        ({"DEX_BROKER_URL": "localhost:6379"}, "DEX_BROKER_URL must look like"),
        ({"DEX_PUBLIC_URL": "dex.example.test"}, "DEX_PUBLIC_URL must look like"),
        ({"DEX_SECRET_KEY": "hunter2"}, "50 characters"),
        ({"DEX_LOG_LEVEL": "loud"}, "one of DEBUG"),
        ({"DEX_OIDC_ISSUER": "https://login.example.test"}, "needs DEX_OIDC_CLIENT_ID"),
        (S3, "needs DEX_S3_ACCESS_KEY"),
        ({**S3, **S3_KEYS, "DEX_S3_ADDRESSING": "dns"}, "must be path or virtual"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(values, message, monkeypatch, tmp_path):
    monkeypatch.setattr(os, "environ", values)
    with pytest.raises(InputError, match=message) as raised:
        read_all(tmp_path)
    assert "hunter2" not in str(raised.value)


def test_the_public_origin_is_written_as_browsers_write_it(monkeypatch):
    monkeypatch.setenv("DEX_PUBLIC_URL", "https://DEX.example.test:443/Tools/")
    assert environment.public_url().geturl() == "https://dex.example.test/Tools"


def test_each_data_folder_has_a_private_key_of_its_own(tmp_path_factory, monkeypatch):
    monkeypatch.delenv("DEX_SECRET_KEY", raising=False)
    one, other = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("other")
    assert (
        environment.secret_key(one) == environment.secret_key(one) != environment.secret_key(other)
    )
    assert (one / "secret-key").stat().st_mode & 0o077 == 0


def test_a_key_that_a_crash_left_empty_is_made_again(tmp_path, monkeypatch):
    monkeypatch.delenv("DEX_SECRET_KEY", raising=False)
    (tmp_path / "secret-key").touch()
    assert len(environment.secret_key(tmp_path)) >= environment.SHORTEST_KEY


def test_a_bad_setting_stops_the_server_with_one_line(tmp_path):
    assert dex(tmp_path, "serve", DEX_LOG_LEVEL="loud").stderr.splitlines() == [
        "Error: DEX_LOG_LEVEL must be one of DEBUG, INFO, WARNING, ERROR."
    ]


def test_the_deployment_checks_find_nothing(tmp_path):
    done = dex(
        tmp_path,
        "check",
        "--deploy",
        "--fail-level",
        "WARNING",
        DEX_PUBLIC_URL="https://dex.example.test",
    )
    assert done.returncode == 0, done.stderr
