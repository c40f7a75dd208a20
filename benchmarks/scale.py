"""Everything that `web` leaves out, at the usual size and at ten times it."""

import os
import subprocess
import sys
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from statistics import median

import click

import extraction
from benchmarks._programs import wait_for
from benchmarks._web.dex import Dex
from benchmarks._web.rows import write_rows
from benchmarks._web.table import Table, seconds
from extraction.formats import read_records, write_records

Times = dict[str, float]
USUAL_ROWS, USUAL_PROJECTS, ROWS_IN_A_SMALL_PROJECT = 300, 20, 30
MOST_GROWTH = 12
PAGES = {
    "Review board": "review/",
    "Developer's suggestions": "suggestions/",
    "Consistency list": "consistency/",
    "Glossary": "glossary/",
    "Scores": "scores/",
    "Count": "count/",
}


def page_seconds(dex: Dex, path: str) -> float:
    return median(seconds(dex.call, "GET", path) for _ in range(3))


def confirm_all(dex: Dex) -> int:
    ids: list[int] = []
    path = f"{dex.api}/items?limit=1000"
    while path:
        page = dex.call("GET", path.removeprefix(dex.url)).json()
        ids, path = ids + [item["id"] for item in page["results"]], page["next"]
    dex.call("POST", f"{dex.api}/review/verdicts", json={"items": ids, "verdict": "confirmed"})
    return len(ids)


def as_specification(rows: Path) -> Path:
    records = [replace(record, spans=None, id=f"FR-{number}") for number, record in enumerate(read_records(rows), 1)]
    with (path := rows.with_suffix(".docx")).open("wb") as file:
        write_records(records, "docx", file)
    return path


def label_and_wait(dex: Dex) -> None:
    """Until a model that has learned from the label has suggested for the row that comes next."""
    dex.next_row()
    annotation = {"revision": 0, "spans": [[0, 3]], "done": True}
    dex.call("PUT", f"{dex.api}/requirements/{dex.row['id']}/annotation", json=annotation)

    def has_begun_to_refresh() -> bool:
        jobs = dex.call("GET", "/api/jobs?limit=10").json()["results"]
        since = takewhile(lambda job: job["kind"] != "retrain", jobs)
        return any(job["kind"] == "suggest" and job["progress"] for job in since)

    wait_for(has_begun_to_refresh)


def time_project(dex: Dex, rows: Path) -> Times:
    dex.new_project(trains=True)
    specification = as_specification(rows)
    times = {"Word file, from upload to suggestions": seconds(dex.import_rows, specification) + seconds(dex.settle)}
    times["From a saved label to fresh suggestions"] = seconds(label_and_wait, dex)
    dex.call("PATCH", dex.api, json={"trains": False})

    dex.new_project()
    dex.import_rows(rows)
    dex.settle()
    dex.call("POST", f"{dex.api}/members", json={"username": "lead", "roles": ["expert", "developer"]})
    names = [name[1:] for record in read_records(rows) for name in record.names[:1] if len(name) > 2]
    dex.call("POST", f"{dex.api}/list", json={"text": "\n".join(names)})
    times["Handing in a list"] = seconds(dex.call, "POST", f"{dex.api}/list/hand-in")
    click.echo(f"{confirm_all(dex):,} DFs on the board", err=True)
    dex.settle()
    times |= {name: page_seconds(dex, dex.pages + path) for name, path in PAGES.items()}
    times["Review as Excel"] = page_seconds(dex, f"{dex.api}/review/export?format=xlsx")
    times["Closing the review"] = seconds(dex.call, "POST", f"{dex.api}/review/closure")
    return times


def time_portfolio(dex: Dex, projects: int) -> Times:
    """Nine reviews in ten are closed."""
    for number in range(projects):
        write_rows(path := dex.folder / "small.jsonl", ROWS_IN_A_SMALL_PROJECT, seed=number)
        dex.new_project()
        dex.import_rows(path)
        dex.settle()
        confirm_all(dex)
        if number % 10:
            dex.call("POST", f"{dex.api}/review/closure")
    return {"Manager's page": page_seconds(dex, "/scores/"), "Home page": page_seconds(dex, "/")}


def time_commands(rows: Path) -> Times:
    def dex(*arguments: str | Path) -> None:
        subprocess.run([sys.executable, "-m", "dexweb", *arguments], check=True, capture_output=True)

    texts = [record.text for record in read_records(rows)]
    return {
        "`dex --version`": seconds(dex, "--version"),
        "`dex convert` to CoNLL": seconds(dex, "convert", rows, "--to", "conll"),
        "`dex extract`": seconds(dex, "extract", rows, "--format", "jsonl"),
        "`Model.extract` in Python": seconds(extraction.starter_model().extract, texts),
    }


def measure(times: int) -> Times:
    with Dex() as dex:
        dex.new_project()
        write_rows(rows := dex.folder / "rows.jsonl", ROWS_IN_A_SMALL_PROJECT, seed=0)
        dex.import_rows(rows)  # So that no figure includes loading the models.
        dex.settle()
        write_rows(rows, USUAL_ROWS * times, seed=times)
        return time_project(dex, rows) | time_commands(rows) | time_portfolio(dex, USUAL_PROJECTS * times)


@click.command()
@click.option("--check", is_flag=True, help="Fail if anything grows faster than its job.")
def command(check: bool) -> None:
    """Time pages, commands and Python on a light install, with 300 and 3,000 rows, and 20 and 200 projects."""
    os.environ["DEX_ENCODER"] = "off"
    extraction.starter_model().extract(["Load the English model.", "载入中文模型。"])
    usual, large = measure(1), measure(10)
    table = Table("Usual", "Ten times")
    for name in usual:
        table.add(name, 1000 * usual[name], 1000 * large[name], "ms", most=MOST_GROWTH)
    if check and table.missed:
        raise click.ClickException(f"Missed: {'; '.join(table.missed)}")
