"""DEX as it is installed by default against doccano, on the same rows, in turn, in one run."""

import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import median

import click

from annotation.jobs.kinds import REST_SECONDS
from benchmarks._programs import Postgres
from benchmarks._web.copies import multiply_rows
from benchmarks._web.dex import Dex
from benchmarks._web.doccano import Doccano
from benchmarks._web.rows import absent_words, write_rows
from benchmarks._web.table import RatioTable, seconds
from extraction.taggers.encoders import require_encoder
from extraction.text import LANGUAGES

Server = Dex | Doccano

SMALL = 10_000
ROUNDS = 60
WARM_UP = 10
# All of a paused server's threads wake at once, which never happens in use.
SECONDS_TO_RESUME = 0.05
ROWS_WITH_SUGGESTIONS = 800
VAIN_SEARCH = "Search that finds nothing"
DAILY_ACTIONS = ("Next row", "Save a span", "Search", "Statistics")
# How many times as fast as doccano each action must be.
SMALL_TARGETS = dict.fromkeys(DAILY_ACTIONS, 3) | {VAIN_SEARCH: 1}
LARGE_TARGETS = dict.fromkeys(DAILY_ACTIONS, 8) | {VAIN_SEARCH: 3}


def time_one_round(server: Server, word: str, absent_word: str) -> dict[str, float]:
    return {
        "Next row": seconds(server.next_row),
        "Save a span": seconds(server.save_span),
        "Search": seconds(server.search, word),
        "Statistics": seconds(server.statistics),
        VAIN_SEARCH: seconds(server.search, absent_word),
    }


def median_milliseconds(rounds: Sequence[Mapping[str, float]]) -> dict[str, float]:
    by_action = defaultdict(list)
    for times in rounds[WARM_UP:]:
        for action, taken in times.items():
            by_action[action].append(1000 * taken)
    return {action: median(times) for action, times in by_action.items()}


def time_in_turn(
    first: Dex, second: Server, words: Sequence[str]
) -> tuple[dict[str, float], dict[str, float]]:
    """Gives each server's milliseconds by action.

    They take turns, so that whatever else the machine does slows them alike. The first is paused
    during the second's turn, so that its jobs slow nobody but itself.
    """
    first_rounds = []
    second_rounds = []
    for word, absent_word in zip(words[: WARM_UP + ROUNDS], absent_words(), strict=False):
        first_rounds.append(time_one_round(first, word, absent_word))
        with first.paused():
            second_rounds.append(time_one_round(second, word, absent_word))
        time.sleep(SECONDS_TO_RESUME)
    return median_milliseconds(first_rounds), median_milliseconds(second_rounds)


class SideBySide:
    """One project of the same rows in each server."""

    def __init__(self, table: RatioTable, dex: Dex, doccano: Doccano, rows: int, seed: int) -> None:
        self.table = table
        self.dex = dex
        self.doccano = doccano
        self.rows = rows
        self.file = dex.folder / "rows.jsonl"
        self.words = write_rows(self.file, rows, seed=seed)

    def import_and_export(self) -> None:
        """doccano goes first, while DEX has no job to run."""
        self.doccano.new_project()
        their_import = seconds(self.doccano.import_rows, self.file)
        their_export = seconds(self.doccano.export_rows)
        self.dex.new_project(trains=True)
        our_import = seconds(self.dex.import_rows, self.file)
        our_export = seconds(self.dex.export_rows)
        if not self.dex.count_rows() == self.doccano.settle() == self.rows:
            raise click.ClickException("A server did not import every row.")
        self.table.add(f"Import, {self.rows:,} rows", our_import, their_import, "s", least=3)
        self.table.add(f"Export, {self.rows:,} rows", our_export, their_export, "s", least=3)

    def daily_actions(self, state: str) -> None:
        ours, theirs = time_in_turn(self.dex, self.doccano, self.words)
        targets = SMALL_TARGETS if self.rows <= SMALL else LARGE_TARGETS
        for action, least in targets.items():
            name = f"{action}, {self.rows:,} rows, {state}"
            self.table.add(name, ours[action], theirs[action], "ms", least=least)

    def memory(self, name: str, *, least: float = 0) -> None:
        self.table.add(name, self.dex.megabytes(), self.doccano.megabytes(), "MiB", least=least)

    def scripts(self) -> None:
        ours = self.dex.script_kilobytes(self.dex.page)
        theirs = self.doccano.script_kilobytes(self.doccano.page)
        self.table.add("JavaScript on the labelling page", ours, theirs, "kB", least=10)

    def while_jobs_run(self) -> None:
        self.import_and_export()
        self.dex.wait_for_suggestions(ROWS_WITH_SUGGESTIONS)
        self.daily_actions("jobs running")
        if self.dex.is_idle(drafts=False):
            raise click.ClickException("DEX's jobs ended before the timing did. Use more rows.")

    def from_start_to_rest(self) -> None:
        self.memory("Memory after starting", least=2)
        self.while_jobs_run()
        self.memory("Memory with jobs running")
        self.dex.wait_for_draft()
        self.dex.settle()
        self.daily_actions("jobs ended")
        self.scripts()
        time.sleep(REST_SECONDS + 15)
        self.memory("Memory two minutes later", least=2)


def against_doccano(sizes: Sequence[int], seed: int, *, waits: bool) -> list[str]:
    for language in LANGUAGES:
        require_encoder(language)
    table = RatioTable("DEX", "doccano")
    for rows in sizes:
        with Dex(DEX_ENCODER="on") as dex, Doccano() as doccano:
            comparison = SideBySide(table, dex, doccano, rows, seed)
            # With more rows, the jobs take too long to wait for.
            if waits and rows <= SMALL:
                comparison.from_start_to_rest()
            else:
                comparison.while_jobs_run()
    return table.missed


def on_postgres(rows: int, seed: int) -> list[str]:
    """Compares DEX with itself: one project of each size, each in a database of its own."""
    with (
        Postgres(is_durable=True) as postgres,
        Dex(DEX_DATABASE_URL=postgres.new_database()) as small,
        Dex(DEX_DATABASE_URL=postgres.new_database()) as large,
    ):
        file = small.folder / "rows.jsonl"
        words = write_rows(file, SMALL, seed=seed)
        for dex in (small, large):
            dex.new_project()
            dex.import_rows(file)
        for dex in (small, large):
            dex.wait_for_draft()
        multiply_rows(large.settings["DEX_DATABASE_URL"], rows // SMALL)
        rows = large.settle()
        in_small, in_large = time_in_turn(small, large, words)
    table = RatioTable(f"{SMALL:,} rows", f"{rows:,} rows")
    for action in ("Next row", "Save a span"):
        table.add(f"{action}, PostgreSQL", in_small[action], in_large[action], "ms", most=2)
    for action in ("Search", VAIN_SEARCH, "Statistics"):
        table.add(f"{action}, PostgreSQL", in_small[action], in_large[action], "ms")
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
@click.option("--seed", default=0, help="Another gives other rows and other searches.")
@click.option("--wait/--no-wait", default=True, help="Time again once DEX's jobs have ended.")
@click.option("--check", is_flag=True, help="Fail if a target is missed.")
def command(sizes: tuple[int, ...], postgres_rows: int, seed: int, wait: bool, check: bool) -> None:
    """Time the pages' actions against doccano's, and on PostgreSQL as a project grows."""
    missed = []
    if any(sizes):
        missed += against_doccano(sizes, seed, waits=wait)
    if postgres_rows:
        missed += on_postgres(postgres_rows, seed)
    if check and missed:
        raise click.ClickException(f"Missed: {'; '.join(missed)}")
