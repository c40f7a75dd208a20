"""Whether the document view opens and scrolls as quickly at 300 pages as at 10."""

import os
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from statistics import median
from typing import Any

import click

from benchmarks._web.dex import Dex
from benchmarks._web.rows import write_rows
from benchmarks._web.specification import as_word

PAGES = (10, 300)
ROWS_ON_A_PAGE = 10
TARGET = 1.5
# It reads the whole document, after the page has opened.
UNTARGETED = "The outline, from the server"
SCROLL = """async () => {
    for (let step = 0; step < 60; step++) {
        scrollBy(0, 100);
        await new Promise(requestAnimationFrame);
    }
}"""


def import_pages(dex: Dex, pages: int) -> str:
    """Imports a Word file, waits for its draft, and returns the path of the document's page."""
    rows = dex.folder / f"{pages}.jsonl"
    write_rows(rows, pages * ROWS_ON_A_PAGE)
    dex.new_project()
    dex.import_rows(as_word(rows))
    dex.settle()
    (document,) = dex.call("GET", f"{dex.api}/documents").json()["results"]
    return f"{dex.pages}documents/{document['id']}/"


def time_document(dex: Dex, page: Any, path: str, pages: int) -> Iterator[tuple[str, float]]:
    """Times each action in milliseconds, near the document's end, which is its worst case."""
    at = (pages - 9) * ROWS_ON_A_PAGE
    for name, piece in (("A part, from the server", "part/"), (UNTARGETED, "overview/")):
        began = time.perf_counter()
        dex.call("GET", f"{path}{piece}?at={at}")
        yield name, 1000 * (time.perf_counter() - began)

    page.goto(f"{dex.url}{path}?at={at}")
    opened = "performance.getEntriesByType('navigation')[0].domContentLoadedEventEnd"
    yield "Opening at a passage", page.evaluate(opened)
    page.wait_for_load_state("networkidle")
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.evaluate(SCROLL)
    page.wait_for_load_state("networkidle")
    metrics = session.send("Performance.getMetrics")["metrics"]
    busy = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
    session.detach()
    yield "Scrolling 6,000 pixels, the page's CPU time", 1000 * busy


@click.command()
@click.option("--runs", default=9, help="The two documents take turns.")
@click.option("--check", is_flag=True, help=f"Fail if a ratio is over {TARGET}.")
def command(runs: int, check: bool) -> None:
    """Time the document view on a drafted Word file of 10 pages and on one of 300."""
    from playwright.sync_api import sync_playwright

    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with Dex() as dex, sync_playwright() as playwright:
        paths = {pages: import_pages(dex, pages) for pages in PAGES}
        chromium = shutil.which(os.environ.get("DEX_TEST_BROWSER", "chromium"))
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for name, value in dex.session.cookies.items():
            page.context.add_cookies([{"name": name, "value": value, "url": dex.url}])
        for _run in range(runs):
            for pages, path in paths.items():
                for name, taken in time_document(dex, page, path, pages):
                    times[name][pages].append(taken)

    missed = []
    click.echo("| | 10 pages | 300 pages | Ratio |\n|---|--:|--:|--:|")
    for name, by_pages in times.items():
        short = median(by_pages[min(PAGES)])
        long = median(by_pages[max(PAGES)])
        click.echo(f"| {name} | {short:.0f} ms | {long:.0f} ms | {long / short:.1f} |")
        if long > TARGET * short and name != UNTARGETED:
            missed.append(name)
    if check and missed:
        click.echo(f"Over {TARGET} times: {', '.join(missed)}", err=True)
        sys.exit(1)
