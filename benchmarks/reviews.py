"""What reviewing a quarter of a count does to the draft of the rest."""

import random
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click

from benchmarks._counted import counted_documents, data_argument, score_only_option, squeezed
from benchmarks._draft.matching import Fits, Reference, is_that_file, is_that_transaction, pair_rows
from benchmarks._draft.scores import count_outcomes, f1, file_rows, transaction_rows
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


class Review:
    """A random share of the files, or of the transactions, as an expert would leave them."""

    def __init__(
        self,
        rows: Sequence[DraftRow],
        references: Sequence[Reference],
        fits: Fits,
        texts: Sequence[str],
        chance: random.Random,
    ) -> None:
        """Judges a share of the rows, and adds the same share of the functions that they miss."""
        self.references = references
        self.fits = fits
        self.lessons: list[Lesson] = []
        self.reviewed: list[Reference] = []
        self.rejected_names: set[str] = set()
        pairs = pair_rows(rows, references, fits)
        for index in chance.sample(range(len(rows)), round(SHARE * len(rows))):
            self._judge(rows[index], pairs.get(index))
        firm = [reference for reference in references if not reference["arguable"]]
        missed = [reference for reference in firm if reference not in pairs.values()]
        for reference in chance.sample(missed, round(SHARE * len(missed))):
            self._add(reference, texts)

    def _judge(self, row: DraftRow, reference: Reference | None) -> None:
        if reference:
            self.reviewed.append(reference)
        else:
            self.rejected_names.add(row.name)
            if any(self.fits(row, other) for other in self.references):
                return  # An expert merges a repeat, which says nothing against its name.
        kind = Kind(reference["type"]) if reference else row.kind
        quotations = tuple(evidence.text for evidence in row.evidence)
        self.lessons.append(
            Lesson(
                row.name, kind, bool(reference), row.confidence, row.names, quotations=quotations
            )
        )

    def _add(self, reference: Reference, texts: Sequence[str]) -> None:
        self.reviewed.append(reference)
        quotations = _first_text_about(reference, texts)
        kind = Kind(reference["type"])
        self.lessons.append(Lesson(reference["name"], kind, True, quotations=quotations))

    def f1_of_the_rest(self, rows: Sequence[DraftRow]) -> float:
        """Scores a draft on what is not reviewed yet."""
        rows = [row for row in rows if row.name not in self.rejected_names]
        settled = pair_rows(rows, self.reviewed, self.fits)
        open_rows = [row for index, row in enumerate(rows) if index not in settled]
        rest = [reference for reference in self.references if reference not in self.reviewed]
        return f1(count_outcomes(open_rows, rest, self.fits))


class BeforeAndAfter(NamedTuple):
    """The F1 of the unreviewed rest, in the drafts before and after a review."""

    files_before: float
    files_after: float
    transactions_before: float
    transactions_after: float

    @property
    def is_worse(self) -> bool:
        shown = BeforeAndAfter(*(round(figure, PLACES) for figure in self))
        return (
            shown.files_after < shown.files_before
            or shown.transactions_after < shown.transactions_before
        )


def _mean_of(trials: Sequence[BeforeAndAfter]) -> BeforeAndAfter:
    return BeforeAndAfter(*(mean(column) for column in zip(*trials, strict=True)))


def _first_text_about(reference: Reference, texts: Sequence[str]) -> tuple[str, ...]:
    """Gives the first text that holds one of a function's phrases, if any does."""
    phrases = [squeezed(phrase) for phrase in reference.get("phrases", ())]
    for text in texts:
        if any(phrase in squeezed(text) for phrase in phrases):
            return (text,)
    return ()


def _drafted(analysis: Analysis, marker: str, lessons: Sequence[Lesson]) -> list[DraftRow]:
    return taught_candidates(analysis, marker, lessons).choose(load_calibration(marker)).functions


def _review_and_redraft(analysis: Analysis, marker: str, count: dict) -> BeforeAndAfter:
    """Gives the mean of several random reviews of one document."""
    before = _drafted(analysis, marker, [])
    texts = [statement.text for statement in analysis.statements]
    trials = []
    for seed in range(SEEDS):
        chance = random.Random(seed)
        files = Review(file_rows(before), count["files"], is_that_file, texts, chance)
        transactions = Review(
            transaction_rows(before), count["processes"], is_that_transaction, texts, chance
        )
        after = _drafted(analysis, marker, files.lessons + transactions.lessons)
        trial = BeforeAndAfter(
            files_before=files.f1_of_the_rest(file_rows(before)),
            files_after=files.f1_of_the_rest(file_rows(after)),
            transactions_before=transactions.f1_of_the_rest(transaction_rows(before)),
            transactions_after=transactions.f1_of_the_rest(transaction_rows(after)),
        )
        trials.append(trial)
    return _mean_of(trials)


@click.command()
@data_argument
@score_only_option
@click.option("--studied", is_flag=True, help="Score the studied documents, and not the others.")
@click.option("--check", is_flag=True, help="Fail if the draft of the rest gets worse.")
def command(data: Path, score_only: Sequence[str], studied: bool, check: bool) -> None:
    """Review a quarter of each draft as its reference count says, draft again, and score the rest.

    DATA is as for `draft`. Only its score-only documents are scored.
    """
    by_language: dict[str, list[BeforeAndAfter]] = {}
    for counted in counted_documents(data, score_only):
        is_studied = not counted.is_score_only
        if is_studied == studied:
            passages = list(read_passages(counted.document))
            ((analysis, marker),) = analyse([passages], starter_model())
            figures = _review_and_redraft(analysis, marker, counted.count)
            by_language.setdefault(counted.language, []).append(figures)
    means = {language: _mean_of(documents) for language, documents in by_language.items()}
    rows = [(language, *figures) for language, figures in means.items()]
    click.echo(table(["F1", "Files", "after", "Transactions", "after"], rows))
    if check and any(figures.is_worse for figures in means.values()):
        sys.exit(1)
