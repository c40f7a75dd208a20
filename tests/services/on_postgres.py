"""Runs pytest, with the arguments given, on a PostgreSQL that is started for the purpose."""

import os
import subprocess
import sys

from benchmarks._programs import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        environment = {
            **os.environ,
            "DEX_DATABASE_URL": postgres.url,
            # Each server that a test starts gets a database of its own there.
            "DEX_TEST_POSTGRES": postgres.url,
        }
        sys.exit(
            subprocess.run(
                [sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment
            ).returncode
        )
