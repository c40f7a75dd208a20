"""How near the untouched draft comes to reference counts."""

import os
import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import click
import numpy as np

from benchmarks._counted import CountedDocument, counted_documents, data_argument, score_only_option
from benchmarks._draft.calibrating import Case, calibrate
from benchmarks._draft.scores import DraftScore, f1, score_draft, summarise
from benchmarks._draft.speed import time_draft_and_extract
from counting.draft import analyse
from counting.draft.candidates import Candidates
from counting.draft.fitted import load_calibration, save_calibration
from dexweb.commands._table import table
from extraction import starter_model
from extraction.formats import read_passages

AT_LEAST = {
    "files": {"zh": 0.70, "en": 0.70},
    "transactions": {"zh": 0.65, "en": 0.70},
    "recall with perhaps": {"zh": 0.85, "en": 0.85},
    "right type": {"zh": 0.90, "en": 0.90},
    "EOs as EO": {"zh": 0.5, "en": 0.5},
    "range holds": {"zh": 0.8, "en": 0.8},
}
AT_MOST = {"size error": 0.20, "range width": 0.4001}
LIGHT_GAP = 0.10
MOST_TIMES_EXTRACT = 1.5
_FEWEST_TO_FIT = 5
_CONFIDENCE_BAND = 0.2
_LAST_BAND = 4


class ScoredDocument(NamedTuple):
    counted: CountedDocument
    score: DraftScore


Scored = list[ScoredDocument]


def _cases(documents: Sequence[CountedDocument]) -> list[Case]:
    model = starter_model()
    cases = []
    for counted in documents:
        ((analysis, marker),) = analyse([list(read_passages(counted.document))], model)
        cases.append(Case(counted, Candidates(analysis, marker)))
    return cases


def _scored(cases: Sequence[Case], *, fit: bool) -> Scored:
    """Scores each document's draft.

    A studied document gets a calibration that is fitted on the other studied ones, and a score-only
    document the one that DEX ships.
    """
    marker = cases[0].candidates.marker
    studied = [case for case in cases if not case.counted.is_score_only]
    if fit:
        save_calibration(marker, calibrate(studied))
    scored = []
    for case in cases:
        calibration = load_calibration(marker)
        if case in studied and len(studied) > _FEWEST_TO_FIT:
            calibration = calibrate([other for other in studied if other is not case])
        score = score_draft(case.draft(calibration), case.counted.count)
        scored.append(ScoredDocument(case.counted, score))
    return scored


def _by_language(scored: Scored) -> dict[str, dict[str, float]]:
    scores: dict[str, list[DraftScore]] = {}
    for counted, score in scored:
        scores.setdefault(counted.language, []).append(score)
    return {language: summarise(scores[language]) for language in sorted(scores, reverse=True)}


def _show(title: str, scored: Scored) -> None:
    click.echo(f"\n{title}\n")
    click.echo(_documents_table(scored))
    click.echo(_summary_table(scored))
    click.echo(_confidence_table(scored))


def _documents_table(scored: Scored) -> str:
    rows = [
        (counted.name, f1(score.files), f1(score.transactions), f"{score.size_error:+.0%}")
        for counted, score in scored
    ]
    return table(["Document", "Files", "Transactions", "Size"], rows)


def _summary_table(scored: Scored) -> str:
    held_out = [document for document in scored if document.counted.is_score_only]
    columns = {}
    for title, documents in (("all", scored), ("score only", held_out)):
        for language, figures in _by_language(documents).items():
            columns[f"{language}, {title}"] = figures
    rows = []
    for name in dict.fromkeys(chain.from_iterable(columns.values())):
        rows.append([name, *(figures.get(name) for figures in columns.values())])
    return table(["", *columns], rows)


def _confidence_table(scored: Scored) -> str:
    """Sets the confidence of rows beside how often they are right, in five bands."""
    judged = np.array(list(chain.from_iterable(score.judged_rows for _counted, score in scored)))
    bands = np.minimum(judged[:, 0] // _CONFIDENCE_BAND, _LAST_BAND)
    rows = []
    for band in np.unique(bands):
        in_band = judged[bands == band]
        confidence, share_right = in_band.mean(axis=0)
        rows.append((confidence, share_right, len(in_band)))
    return table(["Mean confidence", "Share right", "Rows"], rows)


def _misses(full: Scored, light: Scored) -> Iterator[str]:
    lighter = _by_language(light)
    for language, figures in _by_language(full).items():
        for name, targets in AT_LEAST.items():
            if figures[name] < targets[language]:
                yield f"{language}: {name} is {figures[name]:.3f}, under {targets[language]}"
        for name, target in AT_MOST.items():
            if figures[name] > target:
                yield f"{language}: {name} is {figures[name]:.3f}, over {target:.2f}"
        for name in ("files", "transactions"):
            gap = figures[name] - lighter[language][name]
            if gap > LIGHT_GAP:
                yield f"{language}: the light install's {name} are {gap:.3f} behind"


def _speed_misses() -> Iterator[str]:
    """Prints the times, and gives those that miss their targets."""
    times = list(time_draft_and_extract())
    rows = [(*timing, timing.draft / timing.extract) for timing in times]
    click.echo(table(["Install", "Language", "Pages", "extract", "draft", "Ratio"], rows))
    for timing in times:
        if timing.draft > MOST_TIMES_EXTRACT * timing.extract:
            setting = f"{timing.language}, {timing.install}"
            yield f"{setting}: {timing.pages} pages are drafted too slowly"
    for small, large in zip(times[::2], times[1::2], strict=True):
        if large.draft / small.draft > large.pages / small.pages:
            yield f"{large.language}, {large.install}: the time grows faster than the text"


@click.command()
@data_argument
@score_only_option
@click.option(
    "--fit", is_flag=True, help="First fit and save the calibration, on the studied ones."
)
@click.option("--studied", is_flag=True, help="Leave out the documents that are only scored.")
@click.option("--speed", is_flag=True, help="Also time the command against `dex extract`.")
@click.option("--check", is_flag=True, help="Fail if a target is missed.")
def command(
    data: Path, score_only: Sequence[str], fit: bool, studied: bool, speed: bool, check: bool
) -> None:
    """Draft each document of DATA from its original file, with no labels, and score the draft.

    DATA has a folder for each document, with the document and its count.json. Both the installation
    as it is and the light one are scored.
    """
    documents = counted_documents(data, score_only)
    if studied:
        documents = [counted for counted in documents if not counted.is_score_only]
    cases = _cases(documents)
    full = _scored(cases, fit=fit)
    _show(f"As installed, with the {cases[0].candidates.marker} marker", full)
    with patch.dict(os.environ, DEX_ENCODER="off"):
        light = _scored(_cases(documents), fit=fit)
    _show("The light install", light)

    misses = list(_misses(full, light))
    if speed:
        misses += _speed_misses()
    for miss in misses:
        click.echo(f"Missed: {miss}", err=True)
    if check and misses:
        sys.exit(1)
