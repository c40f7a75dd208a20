"""Takes a project of each size from upload to signature, and prints the two side by side."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks._scale.growth import count, documents, labelling, offline, portfolio, review
from benchmarks._scale.growth.inputs import ProjectFiles, write_inputs
from benchmarks._scale.growth.server import TimedServer
from benchmarks._scale.growth.stopwatch import Interface, Stopwatch
from benchmarks._web.dex import Dex
from counting.draft import draft_count
from extraction.formats import markdown_passages

USUAL_REQUIREMENTS = 300
GROWTH = 10
# Linear is about 10, but a seed does not give exactly ten times as many functions.
WORST_RATIO = 20
# A shorter time is mostly noise, so the check takes it to be this long.
SHORTEST_SECONDS = 0.01
# Drafting this loads both languages' models, so that no timed action includes that.
WARM_UP = "A clerk can add and cancel a berth booking.\n\n管理员可以新增和删除泊位预订。"


def measure_growth(seed: int) -> list[str]:
    """Prints the tables, and returns the rows whose time grows clearly faster than the size."""
    os.environ["DEX_ENCODER"] = "off"
    draft_count([list(markdown_passages(WARM_UP))])
    usual_sizes, usual_times = measure(USUAL_REQUIREMENTS, seed)
    large_sizes, large_times = measure(GROWTH * USUAL_REQUIREMENTS, seed)

    click.echo("| | Usual | Ten times |\n|---|--:|--:|")
    for name, size in usual_sizes.items():
        click.echo(f"| {name} | {size:,} | {large_sizes[name]:,} |")
    return print_times(usual_times, large_times)


def measure_growth_with_encoder(seed: int) -> list[str]:
    """Does the same in a full install, for the actions that run its models."""
    usual = measure_with_encoder(USUAL_REQUIREMENTS, seed)
    large = measure_with_encoder(GROWTH * USUAL_REQUIREMENTS, seed)
    return print_times(usual, large)


def measure_with_encoder(size: int, seed: int) -> Stopwatch:
    """The cache is a new one, so that no sentence has its vectors yet."""
    stopwatch = Stopwatch()
    with (
        TemporaryDirectory(prefix="dex-benchmark-") as folder,
        Dex(DEX_ENCODER="on", DEX_CACHE=str(Path(folder, "cache"))) as dex,
    ):
        server = TimedServer(dex, stopwatch)
        warm_up(server)
        time_training_project(server, write_inputs(Path(folder), size, seed))
    return stopwatch


def measure(size: int, seed: int) -> tuple[dict[str, int], Stopwatch]:
    """Returns how much of each thing there was, and the times."""
    click.echo(f"Timing {size:,} requirements", err=True)
    stopwatch = Stopwatch()
    with TemporaryDirectory(prefix="dex-benchmark-") as folder, Dex(DEX_ENCODER="off") as dex:
        inputs = write_inputs(Path(folder), size, seed)
        workbook = Path(folder, "count.xlsx")
        server = TimedServer(dex, stopwatch)
        warm_up(server)
        time_project(server, inputs, workbook)
        sizes = {
            "Requirements": len(inputs.requirements),
            "Lines of the developer's claim": len(dex.listed("list")),
            "Functions counted": len(server.get("grid/order")["ids"]),
        }
        time_training_project(server, inputs)
        portfolio.add_small_projects(server, inputs)
        portfolio.time_portfolio(server)
        sizes["Projects"] = len(server.get("/projects?limit=1000")["results"])
        offline.time_commands(stopwatch, inputs, workbook, dex.folder)
        offline.time_python(stopwatch, inputs, workbook, dex.folder / "model")
    return sizes, stopwatch


def warm_up(server: TimedServer) -> None:
    project = server.post("/projects", name="Warm-up", trains=False)
    server.post(f"/projects/{project['id']}/imports", text=WARM_UP, at_once=True)
    server.wait_for_draft()


def time_project(server: TimedServer, inputs: ProjectFiles, workbook: Path) -> None:
    """It is kept out of training, or retrains would run beside most of what is timed."""
    server.dex.new_project(trains=False)
    documents.time_upload(server, "Word file", inputs.word)
    documents.time_documents(server, inputs)
    labelling.time_labelling(server, inputs)
    review.time_claim(server, inputs)
    review.time_baseline(server, inputs)
    review.time_review(server)
    count.time_grid(server)
    count.time_unsigned_count(server)
    count.time_signing(server, workbook)


def time_training_project(server: TimedServer, inputs: ProjectFiles) -> None:
    server.dex.new_project(trains=True)
    documents.time_upload(server, "PDF", inputs.pdf)
    labelling.time_fresh_suggestions(server, inputs)
    server.wait_until_idle()
    documents.time_undoing_import(server)
    server.wait_until_idle()


def print_times(usual: Stopwatch, large: Stopwatch) -> list[str]:
    """Prints a table for each interface, and returns the rows whose ratio is too high."""
    missed = []
    for interface in Interface:
        usual_seconds = usual.medians(interface)
        large_seconds = large.medians(interface)
        if usual_seconds:
            click.echo(f"\n| {interface.value} | Usual | Ten times | Ratio |\n|---|--:|--:|--:|")
        for name, seconds in usual_seconds.items():
            grown = large_seconds[name]
            ratio = grown / seconds
            click.echo(f"| {name} | {as_time(seconds)} | {as_time(grown)} | {ratio:.1f} |")
            if grown > WORST_RATIO * max(seconds, SHORTEST_SECONDS):
                missed.append(f"{interface.value}: {name}")
    return missed


def as_time(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    if seconds >= 0.01:
        return f"{1000 * seconds:.0f} ms"
    return f"{1000 * seconds:.1f} ms"
