"""DEX against doccano, on the same rows, in turn, in one run."""

import time
from collections import defaultdict
from collections.abc import Sequence
from statistics import median

import click

from annotation.jobs.kinds import REST_SECONDS
from benchmarks._programs import Postgres
from benchmarks._web.copies import multiply_rows
from benchmarks._web.dex import Dex
from benchmarks._web.doccano import Doccano
from benchmarks._web.rows import write_rows
from benchmarks._web.table import Table, seconds

SMALL = 10_000
ROUNDS, WARM_UP = 60, 10
Server = Dex | Doccano


def milliseconds_by_action(servers: Sequence[Server], words: list[str]) -> dict[str, list[float]]:
    """The median for each server.

    They take turns, so that whatever else the machine does slows them alike.
    """
    times: dict[str, list[list[float]]] = defaultdict(lambda: [[] for _ in servers])
    for word in words[: WARM_UP + ROUNDS]:
        for index, server in enumerate(servers):
            times["Next row"][index].append(seconds(server.next_row))
            times["Save a span"][index].append(seconds(server.save_span))
            times["Search"][index].append(seconds(server.search, word))
            times["Statistics"][index].append(seconds(server.statistics))
    return {
        action: [1000 * median(own[WARM_UP:]) for own in each] for action, each in times.items()
    }


def compare_at(table: Table, dex: Dex, doccano: Doccano, count: int) -> None:
    path, servers = dex.folder / "rows.jsonl", (dex, doccano)
    words, imports = write_rows(path, count), []
    for server in servers:
        server.new_project()
        imports.append(seconds(server.import_rows, path))
        if server.settle() != count:
            raise click.ClickException(f"{type(server).__name__} did not import every row.")
    table.add(f"Import, {count:,} rows", imports[0], imports[1], "s", least=3)
    table.add(
        f"Export, {count:,} rows",
        seconds(dex.export_rows),
        seconds(doccano.export_rows),
        "s",
        least=3,
    )
    for action, (ours, theirs) in milliseconds_by_action(servers, words).items():
        table.add(f"{action}, {count:,} rows", ours, theirs, "ms", least=2 if count <= SMALL else 5)
    in_vain = [
        1000 * median(seconds(server.search, "zygote") for _ in range(WARM_UP))
        for server in servers
    ]
    table.add(f"Search that finds nothing, {count:,} rows", in_vain[0], in_vain[1], "ms")


def against_doccano(sizes: Sequence[int]) -> list[str]:
    table = Table("DEX", "doccano")
    for count in sizes:
        with Dex() as dex, Doccano() as doccano:
            fresh = dex.megabytes(), doccano.megabytes()
            compare_at(table, dex, doccano, count)
            if count == sizes[0]:
                table.add("Idle memory, after starting", *fresh, "MiB", least=2)
                scripts = dex.script_kilobytes(dex.page), doccano.script_kilobytes(doccano.page)
                table.add("JavaScript on the labelling page", *scripts, "kB", least=10)
                table.add(
                    "Memory just after that work", dex.megabytes(), doccano.megabytes(), "MiB"
                )
                time.sleep(REST_SECONDS + 15)
                table.add(
                    "Idle memory, two minutes later",
                    dex.megabytes(),
                    doccano.megabytes(),
                    "MiB",
                    least=2,
                )
    return table.missed


def on_postgres(count: int) -> list[str]:
    """One project of each size, each in a database of its own."""
    with (
        Postgres(is_durable=True) as postgres,
        Dex(DEX_DATABASE_URL=postgres.new_database()) as small,
        Dex(DEX_DATABASE_URL=postgres.new_database()) as large,
    ):
        words = write_rows(path := small.folder / "rows.jsonl", SMALL)
        for dex in (small, large):
            dex.new_project()
            dex.import_rows(path)
            dex.settle()
        multiply_rows(large.settings["DEX_DATABASE_URL"], count // SMALL)
        count = large.settle()
        times = milliseconds_by_action([small, large], words)
    table = Table(f"{SMALL:,} rows", f"{count:,} rows")
    for action in ("Next row", "Save a span"):
        table.add(f"{action}, PostgreSQL", times[action][0], times[action][1], "ms", most=2)
    return table.missed


@click.command()
@click.option(
    "--rows",
    "sizes",
    multiple=True,
    default=[SMALL, 100_000],
    help="Sizes at which to compare; 0 for none.",
)
@click.option(
    "--postgres-rows", default=1_000_000, help="The large size on PostgreSQL; 0 skips it."
)
@click.option("--check", is_flag=True, help="Fail if a target is missed.")
def command(sizes: tuple[int, ...], postgres_rows: int, check: bool) -> None:
    """Time the pages' actions against doccano's, and on PostgreSQL as a project grows."""
    missed = against_doccano(sizes) if any(sizes) else []
    missed += on_postgres(postgres_rows) if postgres_rows else []
    if check and missed:
        raise click.ClickException(f"Missed: {'; '.join(missed)}")
