"""The compose file's own commands and settings, run as processes that share no folder."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import boto3
import pytest
import yaml
from moto.server import ThreadedMotoServer

from benchmarks._faults.site import DexSite
from benchmarks._faults.work import Work
from benchmarks._programs import Redis

COMPOSE = Path(__file__).parents[2] / "docker/compose.yaml"
SERVICES = yaml.safe_load(COMPOSE.read_text())["services"]
COMMANDS = {name: SERVICES[name]["command"] for name in ("web", "quick", "training")}
CHOSEN = {
    "DEX_PUBLIC_URL": "https://dex.example.test",
    "DEX_SECRET_KEY": "0123456789abcdef" * 4,
    "POSTGRES_PASSWORD": "for-postgres",
    "REDIS_PASSWORD": "for-redis",
}


@pytest.fixture
def bucket():
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    endpoint = f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    keys = {
        "aws_access_key_id": "key",
        "aws_secret_access_key": "secret",
        "region_name": "us-east-1",
    }
    yield boto3.resource("s3", endpoint_url=endpoint, **keys).create_bucket(Bucket="dex-files")
    server.stop()


def filled(value):
    return re.sub(r"\$\{(\w+):[-?]([^}]*)}", lambda found: CHOSEN.get(found[1], found[2]), value)


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="It needs docker-compose.")
def test_the_file_is_valid_and_has_no_secret_of_its_own():
    def check(values):
        command = [
            "docker-compose",
            "--file",
            COMPOSE,
            "--env-file",
            os.devnull,
            "config",
            "--quiet",
        ]
        return subprocess.run(
            command, env={"PATH": os.environ["PATH"], **values}, capture_output=True, text=True
        )

    assert check(CHOSEN).returncode == 0
    assert all(name in check({}).stderr for name in CHOSEN)


def test_labels_saved_together_cause_one_retrain_through_redis_and_s3(
    tmp_path, postgres, bucket, light_install
):
    settings = {name: filled(value) for name, value in SERVICES["web"]["environment"].items()} | {
        "DEX_STORAGE_URL": "s3://dex-files/trial",
        "DEX_S3_ENDPOINT": bucket.meta.client.meta.endpoint_url,
        "DEX_S3_ACCESS_KEY": "key",
        "DEX_S3_SECRET_KEY": "secret",
    }
    with (
        Redis(CHOSEN["REDIS_PASSWORD"]) as redis,
        DexSite(tmp_path, {}, **settings, **light_install) as site,
    ):
        site.commands, environment = COMMANDS, site.environment
        database = postgres.new_database().partition("@")[2]
        environment["DEX_DATABASE_URL"] = settings["DEX_DATABASE_URL"].replace(
            "postgres:5432/dex", database
        )
        environment["DEX_BROKER_URL"] = settings["DEX_BROKER_URL"].replace(
            "redis:6379", f"127.0.0.1:{redis.port}"
        )
        for name in COMMANDS:
            environment["DEX_DATA"] = str(tmp_path / name)
            site.start(name)

        work = Work(site, people=1, rows=6)
        for row in work.rows:
            work.label(work.lead, *row)
        site.wait_for_jobs()

        assert site.query("SELECT state FROM annotation_job WHERE kind = 'retrain'") == [("done",)]
        ((version, file),) = site.query(
            "SELECT id, file FROM annotation_modelversion WHERE is_live"
        )
        assert site.query("SELECT DISTINCT version_id FROM annotation_suggestions") == [(version,)]
        assert f"trial/{file}" in {each.key for each in bucket.objects.all()}
        assert {path.name for name in COMMANDS for path in (tmp_path / name).iterdir()} == set()

        probe = SERVICES["web"]["healthcheck"]["test"][-1].replace("8000", str(site.port))
        subprocess.run([sys.executable, "-c", probe], check=True)
        site.dex(*SERVICES["quick"]["healthcheck"]["test"][2:])
        site.stop("training")
        with pytest.raises(RuntimeError, match="No worker"):
            site.dex(*SERVICES["training"]["healthcheck"]["test"][2:])

        site.dex("backup", "from-s3.zip")
        environment["DEX_DATABASE_URL"], environment["DEX_STORAGE_URL"] = (
            postgres.new_database(),
            "s3://dex-files/new",
        )
        site.dex("restore", "from-s3.zip")
        assert bucket.Object(f"new/{file}").e_tag == bucket.Object(f"trial/{file}").e_tag

    logged = [json.loads(line) for line in site.log.splitlines() if line.startswith("{")]
    assert {line["message"] for line in logged} == {"request", "job"}
    assert "clerks" not in site.log
