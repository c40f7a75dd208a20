"""What reviewing a quarter of a count does to the draft of the rest."""

import random
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click

from benchmarks._counted import counted_documents, data_argument, score_only_option, squeezed
from benchmarks._draft.matching import Reference, is_that_file, is_that_transaction, pair_rows
from benchmarks._draft.scores import f1, tally
from counting.draft import DraftRow, Lesson, analyse, taught_candidates
from counting.draft.analysis import Analysis
from counting.draft.fitted import load_calibration
from counting.functions import Kind
from dexweb.commands._table import table
from extraction import starter_model
from extraction.formats import read_passages

SHARE = 0.25
SEEDS = 3
# Figures are compared as they are shown.
PLACES = 2
Fits = Callable[[DraftRow, Reference], bool]


class Review(NamedTuple):
    """A share of the files, or of the transactions, as an expert would leave them."""

    fits: Fits
    lessons: list[Lesson]
    done: list[Reference]
    rest: list[Reference]
    rejected: set[str]

    def score(self, rows: Sequence[DraftRow]) -> float:
        """F1 on what is not reviewed yet."""
        rows = [row for row in rows if row.name not in self.rejected]
        settled = pair_rows(rows, self.done, self.fits)
        others = [row for at, row in enumerate(rows) if at not in settled]
        return f1(tally(others, self.rest, self.fits))


def review(
    rows: Sequence[DraftRow],
    references: Sequence[Reference],
    fits: Fits,
    texts: Sequence[str],
    chance: random.Random,
) -> Review:
    """Judges a random share of the rows, and adds that share of what they miss."""
    pairs = pair_rows(rows, references, fits)
    lessons = []
    done = []
    rejected = set()
    for at in chance.sample(range(len(rows)), round(SHARE * len(rows))):
        row = rows[at]
        quotations = tuple(evidence.text for evidence in row.evidence)
        if reference := pairs.get(at):
            done.append(reference)
        else:
            rejected.add(row.name)
            if any(fits(row, each) for each in references):
                continue  # An expert merges a repeat, which says nothing against its name.
        kind = Kind(reference["type"]) if reference else row.kind
        lessons.append(
            Lesson(
                row.name, kind, bool(reference), row.confidence, row.names, quotations=quotations
            )
        )
    missed = [each for each in references if each not in pairs.values() and not each["arguable"]]
    for reference in chance.sample(missed, round(SHARE * len(missed))):
        done.append(reference)
        phrases = [squeezed(phrase) for phrase in reference.get("phrases", ())]
        quoted = [text for text in texts if any(each in squeezed(text) for each in phrases)]
        kind = Kind(reference["type"])
        lessons.append(Lesson(reference["name"], kind, True, quotations=tuple(quoted[:1])))
    return Review(fits, lessons, done, [each for each in references if each not in done], rejected)


def drafted(analysis: Analysis, marker: str, lessons: Sequence[Lesson]) -> list[list[DraftRow]]:
    """The counted files, and the counted transactions."""
    rows = taught_candidates(analysis, marker, lessons).choose(load_calibration(marker)).functions
    files = [row for row in rows if row.kind.is_data]
    return [files, [row for row in rows if not row.kind.is_data]]


def scores(analysis: Analysis, marker: str, count: dict) -> list[float]:
    """The F1 of files before and after, and then of transactions."""
    before = drafted(analysis, marker, [])
    texts = [statement.text for statement in analysis.statements]
    trials = []
    for seed in range(SEEDS):
        chance = random.Random(seed)
        files = review(before[0], count["files"], is_that_file, texts, chance)
        processes = review(before[1], count["processes"], is_that_transaction, texts, chance)
        after = drafted(analysis, marker, files.lessons + processes.lessons)
        of_files = [files.score(before[0]), files.score(after[0])]
        trials.append([*of_files, processes.score(before[1]), processes.score(after[1])])
    return [mean(column) for column in zip(*trials, strict=True)]


@click.command()
@data_argument
@score_only_option
@click.option("--studied", is_flag=True, help="Score the studied documents, and not the others.")
@click.option("--check", is_flag=True, help="Fail if the draft of the rest gets worse.")
def command(data: Path, score_only: Sequence[str], studied: bool, check: bool) -> None:
    """Review a quarter of each draft as its reference count says, draft again, and score the rest.

    DATA is as for `draft`. Only its score-only documents are scored.
    """
    by_language: dict[str, list[list[float]]] = {}
    for counted in counted_documents(data, score_only):
        if counted.is_score_only != studied:
            (analysed,) = analyse([list(read_passages(counted.document))], starter_model())
            own = scores(*analysed, counted.count)
            by_language.setdefault(counted.count["language"], []).append(own)
    rows = []
    is_worse = False
    for language, own_scores in by_language.items():
        means = [mean(column) for column in zip(*own_scores, strict=True)]
        rows.append((language, *means))
        shown = [round(each, PLACES) for each in means]
        is_worse |= shown[1] < shown[0] or shown[3] < shown[2]
    click.echo(table(["F1", "Files", "after", "Transactions", "after"], rows))
    if check and is_worse:
        sys.exit(1)
