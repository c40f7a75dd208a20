"""Everything that `web` leaves out, at the usual size and at ten times it."""

import os
import subprocess
import sys
from functools import partial
from itertools import takewhile
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click

import extraction
from benchmarks import _against_older
from benchmarks._programs import wait_for
from benchmarks._scale.counting import measure_counting
from benchmarks._scale.opening import measure_opening
from benchmarks._web.dex import Dex
from benchmarks._web.rows import write_rows
from benchmarks._web.specification import as_pdf, as_word
from benchmarks._web.table import Table, seconds
from extraction.formats import read_records

Times = dict[str, float]
USUAL_ROWS, USUAL_PROJECTS, ROWS_IN_A_SMALL_PROJECT = 300, 20, 30
MOST_GROWTH = 12
PARTS = ["counting", "opening", "growth"]
PAGES = {
    "Review board": "review/",
    "Developer's suggestions": "suggestions/",
    "Grid": "count/functions/",
    "Findings": "review/findings/",
    "Consistency list": "consistency/",
    "Glossary": "glossary/",
    "Scores": "scores/",
    "Count": "count/",
}
ROUTES = {
    "Review board, by API": "review",
    "Glossary, by API": "glossary",
    "Count, by API": "count",
    "Review as Excel": "review/export?format=xlsx",
    "Count as Excel": "count/export",
}


def page_seconds(dex: Dex, path: str) -> float:
    return median(seconds(dex.call, "GET", path) for _ in range(3))


def confirm_all(dex: Dex, among: str) -> None:
    dex.call(
        "POST", f"{dex.api}/functions/verdicts", json={"all_open": among, "verdict": "confirmed"}
    )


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


def time_suggestions(dex: Dex, size: int) -> Times:
    """Each file has rows of its own, so that none finds its vectors in the cache."""
    times = {}
    for seed, (kind, save) in enumerate({"PDF": as_pdf, "Word file": as_word}.items(), size):
        write_rows(rows := dex.folder / "specification.jsonl", size, seed=seed)
        dex.new_project(trains=save is as_word)
        times[f"{kind}, from upload to suggestions"] = seconds(dex.upload, save(rows))
    times["From a saved label to fresh suggestions"] = seconds(label_and_wait, dex)
    dex.settle()
    times["The same for the next label"] = seconds(label_and_wait, dex)
    dex.call("PATCH", dex.api, json={"trains": False})
    return times


def time_review(dex: Dex, rows: Path) -> Times:
    dex.new_project()
    dex.import_rows(rows)
    dex.settle(drafts=True)
    dex.list_near_names(rows)
    times = {"Handing in a list": seconds(dex.call, "POST", f"{dex.api}/list/hand-in")}
    dex.settle()
    confirm_all(dex, "files")
    click.echo(f"{len(dex.listed('functions')):,} functions", err=True)
    times |= {name: page_seconds(dex, dex.pages + path) for name, path in PAGES.items()}
    times |= {name: page_seconds(dex, f"{dex.api}/{path}") for name, path in ROUTES.items()}
    times["Closing the review"] = seconds(dex.call, "POST", f"{dex.api}/review/closure")
    dex.settle()
    times["Confirming every transaction"] = seconds(confirm_all, dex, "transactions")
    draft = dex.call("GET", f"{dex.api}/count").json()
    times["Signing the count"] = seconds(partial(dex.call, "POST", f"{dex.api}/counts", json=draft))
    (dex.folder / "count.xlsx").write_bytes(dex.call("GET", f"{dex.api}/counts/1/export").content)
    return times


def time_portfolio(dex: Dex, projects: int) -> Times:
    """Every review has verdicts, and half of them are closed."""
    for number in range(projects):
        write_rows(path := dex.folder / "small.jsonl", ROWS_IN_A_SMALL_PROJECT, seed=number)
        dex.new_project()
        dex.import_rows(path)
        dex.wait_for_draft()
        # Once nothing waits, a later draft adds nothing that would keep it from closing.
        confirm_all(dex, "all")
        if number % 2:
            dex.call("POST", f"{dex.api}/review/closure")
    times = {"Manager's page, the first time": seconds(dex.call, "GET", "/scores/")}
    pages = {"Manager's page": "/scores/", "Sizes page": "/sizes/", "Home page": "/"}
    return times | {name: page_seconds(dex, path) for name, path in pages.items()}


def time_commands(rows: Path) -> Times:
    def dex(*arguments: str | Path) -> None:
        subprocess.run(
            [sys.executable, "-m", "dexweb", *arguments], check=True, capture_output=True
        )

    texts = [record.text for record in read_records(rows)]
    return {
        "`dex --version`": seconds(dex, "--version"),
        "`dex convert` to CoNLL": seconds(dex, "convert", rows, "--to", "conll"),
        "`dex extract`": seconds(dex, "extract", rows, "--format", "jsonl"),
        "`dex count`": seconds(dex, "count", rows.with_name("count.xlsx")),
        "`Model.extract` in Python": seconds(extraction.starter_model().extract, texts),
    }


def measure(times: int, *, encoder: bool) -> Times:
    with Dex(DEX_ENCODER="on" if encoder else "off") as dex:
        dex.new_project()
        write_rows(rows := dex.folder / "rows.jsonl", ROWS_IN_A_SMALL_PROJECT, seed=0)
        dex.import_rows(rows)  # So that the uploads do not include loading the models.
        dex.settle()
        found = time_suggestions(dex, USUAL_ROWS * times)
        if encoder:
            return found
        write_rows(rows, USUAL_ROWS * times, seed=times)
        return (
            found
            | time_review(dex, rows)
            | time_commands(rows)
            | time_portfolio(dex, USUAL_PROJECTS * times)
        )


def measure_growth(*, encoder: bool) -> list[str]:
    """Prints its table, and returns the targets that were missed."""
    with TemporaryDirectory(prefix="dex-benchmark-") as cache:
        os.environ |= {"DEX_ENCODER": "on" if encoder else "off", "DEX_CACHE": cache}
        subprocess.run([sys.executable, "-m", "dexweb", "prepare"], check=True, stdout=sys.stderr)
        extraction.starter_model().extract(["Load the English model.", "载入中文模型。"])
        usual = measure(1, encoder=encoder)
        large = measure(10, encoder=encoder)
    table = Table("Usual", "Ten times")
    for name in usual:
        table.add(name, 1000 * usual[name], 1000 * large[name], "ms", most=MOST_GROWTH)
    return table.missed


@click.command()
@click.option(
    "--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS, help="Repeatable."
)
@click.option(
    "--before",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A checkout of release 0.2.0. Without it, the part `opening` is left out.",
)
@click.option("--rows", default=20_000, help="Of the large project in the part `counting`.")
@click.option(
    "--encoder",
    is_flag=True,
    help="Time only suggestions, with the encoder in place of the light install.",
)
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Time only an upload's draft, against the suggestions of this checkout of DEX 0.1, "
    "which has the encoder in its .venv.",
)
@click.option(
    "--document",
    "documents",
    type=click.Choice(_against_older.DOCUMENTS),
    multiple=True,
    default=_against_older.DOCUMENTS,
    help="With --against: the usual rows in both languages, or one language's with no repeats.",
)
@click.option("--pages", type=click.IntRange(1), default=300, help="With --against.")
@click.option("--check", is_flag=True, help="Fail if a target is missed.")
def command(
    parts: tuple[str, ...],
    before: Path | None,
    rows: int,
    encoder: bool,
    against: Path | None,
    documents: tuple[str, ...],
    pages: int,
    check: bool,
) -> None:
    """Time pages, the API, commands and Python in usual projects and in large ones."""
    missed = []
    if against:
        missed += _against_older.compare(against, documents, pages).missed
        parts = ()
    if "counting" in parts and not encoder:
        missed += measure_counting(rows)
    if "opening" in parts and before and not encoder:
        missed += measure_opening(before)
    if "growth" in parts:
        missed += measure_growth(encoder=encoder)
    if check and missed:
        raise click.ClickException(f"Missed: {'; '.join(missed)}")
