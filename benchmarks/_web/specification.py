"""A specification as people write one: chapters, numbered requirements and a table in each."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from pathlib import Path

from extraction.formats import read_records, write_records
from extraction.records import Record

ROWS_IN_A_CHAPTER = 50
ROWS_IN_ITS_TABLE = 10
STYLE = """<style>
@page { margin: 1in } body { font: 12pt/1.7 serif }
td { border: 1px solid } table { border-collapse: collapse }
</style>"""


def requirements_in(rows: Path) -> list[Record]:
    return [
        replace(record, spans=None, id=f"FR-{number}")
        for number, record in enumerate(read_records(rows), 1)
    ]


def as_word(rows: Path) -> Path:
    with (path := rows.with_suffix(".docx")).open("wb") as file:
        write_records(requirements_in(rows), "docx", file)
    return path


def as_pdf(rows: Path) -> Path:
    """About ten requirements to a page."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(STYLE + "".join(chapters(requirements_in(rows))))
        page.pdf(path=(path := rows.with_suffix(".pdf")))
    return path


def chapters(records: Sequence[Record]) -> Iterator[str]:
    for number, first in enumerate(range(0, len(records), ROWS_IN_A_CHAPTER), 1):
        own = records[first : first + ROWS_IN_A_CHAPTER]
        yield f"<h2>{number}. Requirements of module {number}</h2>"
        yield from (f"<p>{each.id}: {escape(each.text)}</p>" for each in own[ROWS_IN_ITS_TABLE:])
        yield "<table><tr><td>ID</td><td>Description</td></tr>"
        for each in own[:ROWS_IN_ITS_TABLE]:
            yield f"<tr><td nowrap>{each.id}</td><td>{escape(each.text)}</td></tr>"
        yield "</table>"
