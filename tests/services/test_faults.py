"""Small versions of what `python -m benchmarks faults` does."""

import os
import signal

from benchmarks._faults import trials
from benchmarks._faults.site import TEAM, DexSite
from benchmarks._faults.work import Work, made_up_rows
from benchmarks._programs import wait_for
from tests.server import Person, Server


def test_people_save_during_imports_and_retrains_without_locking_sqlite(tmp_path, light_install):
    with DexSite(tmp_path, **light_install) as site:
        result = trials.crowd(site, people=4, labels=200, import_rows=100)
    assert result.misses == []
    assert result.seen.startswith("200 saves by 4 people, 0 failed")


def test_a_job_resumes_after_its_worker_was_stopped_and_the_page_says_so_meanwhile(
    tmp_path, light_install
):
    site = DexSite(tmp_path, {"workers": ["worker"]}, **light_install)
    with Server(tmp_path, "--no-workers", **light_install) as server, site:
        lead = Person(server, "lead")
        project = f"projects/{lead.call('POST', 'projects', name='Trial')['id']}"
        lead.upload(
            project, "rows.txt", "\n".join(row["text"] for row in made_up_rows(1000, 0)).encode()
        )
        ((job,),) = wait_for(
            lambda: site.query(
                "SELECT id FROM annotation_job WHERE kind = 'suggest' AND attempt = 1"
            )
        )
        site.stop("workers")
        wait_for(
            lambda: b"No worker is running" in lead.opener.open(f"{server.url}/jobs/{job}/").read()
        )
        site.start("workers")
        site.wait_for_jobs()
        assert site.query(f"SELECT state, attempt FROM annotation_job WHERE id = {job}") == [
            ("done", 2)
        ]
        assert site.query("SELECT count(*) FROM annotation_suggestions") == [(1000,)]


def test_work_goes_on_without_redis_and_after_a_crash_of_postgresql_and_the_workers(
    tmp_path, team, postgres, redis
):
    with DexSite(tmp_path, TEAM, **team) as site:
        work = Work(site, people=1, rows=4)
        redis.crash()
        for row in work.rows:
            work.label(work.lead, *row)
        work.upload(10)
        assert work.failures == []

        postgres.crash()
        assert site.request("GET", "/health")[0] == 200
        assert site.request("GET", "/ready")[0] == 503
        os.kill(site.workers()[0], signal.SIGKILL)
        postgres.start()
        redis.start()
        assert work.misses() == []
        assert site.is_ready()
