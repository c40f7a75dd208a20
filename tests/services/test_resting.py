import os
import subprocess
import sys

import pytest

from benchmarks._faults.site import DexSite
from benchmarks._faults.work import made_up_rows

IMPATIENT_WORKER = f"""
from annotation.jobs import kinds
from dexweb.cli import main
kinds.REST_SECONDS = 1
main(["worker", "--queue", "quick", "--parent", "{os.getpid()}"])
"""


@pytest.mark.slow
@pytest.mark.parametrize("setup", ["light_install", "team"])
def test_a_worker_ends_quietly_once_it_has_worked_and_rested(tmp_path, request, setup):
    with DexSite(
        tmp_path, {"web": ["serve", "--no-workers"]}, **request.getfixturevalue(setup)
    ) as site:
        (lead,) = site.add_people(1)
        lead.upload(lead.new_project(), made_up_rows(5, 0))
        worker = subprocess.run(
            [sys.executable, "-c", IMPATIENT_WORKER],
            env=site.environment,
            capture_output=True,
            timeout=120,
        )
        assert (worker.returncode, worker.stdout, worker.stderr) == (0, b"", b"")
        # That one is for the other queue's worker.
        left = site.query("SELECT kind FROM annotation_job WHERE state != 'done'")
        assert left == [("draft",)]
