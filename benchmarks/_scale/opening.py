"""Times opening the board and the grid, in this release and in an earlier one.

That release makes the project, and this one upgrades its data folder, so both show the same count.
"""

from pathlib import Path

import click

from benchmarks._web.dex import Dex
from benchmarks._web.rows import write_rows
from benchmarks._web.table import RatioTable, seconds

ROWS = 3000
LEFT_OPEN_EVERY = 10
REPEATS = 10
LEAST_SPEED_UP = 3
PAGES = {"Opening the review board": "review/", "Opening the count's grid": "count/functions/"}


def opening_seconds(dex: Dex, page: str) -> float:
    """The server's CPU time for the page, and for all that its scripts ask for as it opens."""
    paths = dex.paths_read_by(dex.pages + page)
    server = dex.processes[-1]
    before = server.cpu_times()
    for path in paths * REPEATS:
        dex.call("GET", path)
    after = server.cpu_times()
    return (after.user + after.system - before.user - before.system) / REPEATS


def make_reviewed_project(dex: Dex) -> None:
    """Imports rows, hands in a list and confirms most names, by the routes of release 0.2."""
    dex.new_project()
    rows = dex.folder / "rows.jsonl"
    write_rows(rows, ROWS, seed=10)
    dex.import_rows(rows)
    dex.settle()
    dex.list_near_names(rows)
    dex.call("POST", f"{dex.api}/list/hand-in")
    dex.settle()
    ids = [item["id"] for item in dex.listed("items")]
    confirmed = [pk for index, pk in enumerate(ids) if index % LEFT_OPEN_EVERY]
    dex.call(
        "POST", f"{dex.api}/review/verdicts", json={"items": confirmed, "verdict": "confirmed"}
    )
    dex.call("GET", f"{dex.api}/count")
    dex.settle()
    # Its early size would take a core for minutes.
    for job in dex.call("GET", "/api/jobs?limit=1000").json()["results"]:
        if job["kind"] == "early" and not job["finished_at"]:
            dex.call("POST", f"/api/jobs/{job['id']}/cancel")
    dex.settle(drafts=True)
    totals = f"{len(ids):,} names on the board, {len(confirmed):,} confirmed"
    click.echo(f"{totals}; {len(dex.listed('count/functions')):,} functions counted", err=True)


def size_of(dex: Dex) -> float:
    return dex.call("GET", f"{dex.api}/count").json()["totals"]["unadjusted"]


def measure_opening(before: Path) -> list[str]:
    """Prints its table, and returns the targets that were missed."""
    with Dex(PYTHONPATH=str(before.resolve())) as dex:
        make_reviewed_project(dex)
        size = size_of(dex)
        earlier = {name: opening_seconds(dex, page) for name, page in PAGES.items()}
        del dex.settings["PYTHONPATH"]
        upgrade = seconds(dex.restart)
        dex.sign_in()  # The upgrade ends every session.
        click.echo(f"Upgraded in {upgrade:.0f} s: {size:,g} FP, then {size_of(dex):,g}", err=True)
        table = RatioTable("This release", "The earlier one")
        for name, page in PAGES.items():
            now = opening_seconds(dex, page)
            table.add(name, 1000 * now, 1000 * earlier[name], "ms", least=LEAST_SPEED_UP)
        if size_of(dex) != size:
            return [*table.missed, "the upgrade changed the size"]
        return table.missed
