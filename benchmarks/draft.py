"""How near the untouched draft comes to reference counts."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from unittest.mock import patch

import click
import numpy as np

from benchmarks._counted import CountedDocument, counted_documents, data_argument, score_only_option
from benchmarks._draft.calibrating import Case, calibrate
from benchmarks._draft.scores import DraftScore, f1, score, summary
from benchmarks._draft.speed import timings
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
Scored = list[tuple[CountedDocument, DraftScore]]


def _cases(documents: Sequence[CountedDocument]) -> list[Case]:
    model = starter_model()
    cases = []
    for counted in documents:
        ((analysis, marker),) = analyse([list(read_passages(counted.document))], model)
        cases.append(Case(counted, Candidates(analysis, marker)))
    return cases


def _scored(cases: Sequence[Case], *, fit: bool) -> Scored:
    """A studied document is scored with a calibration fitted on the other studied ones.

    A score-only document gets the calibration that DEX ships.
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
        scored.append((case.counted, score(case.draft(calibration), case.counted.count)))
    return scored


def _by_language(scored: Scored) -> dict[str, dict[str, float]]:
    languages = sorted({counted.count["language"] for counted, _ in scored}, reverse=True)
    return {
        language: summary([own for counted, own in scored if counted.count["language"] == language])
        for language in languages
    }


def _show(title: str, scored: Scored) -> None:
    click.echo(f"\n{title}\n")
    rows = [
        (counted.name, f1(own.files), f1(own.transactions), f"{own.size_error:+.0%}")
        for counted, own in scored
    ]
    click.echo(table(["Document", "Files", "Transactions", "Size"], rows))

    columns = {f"{code}, all": figures for code, figures in _by_language(scored).items()}
    held_out = [(counted, own) for counted, own in scored if counted.is_score_only]
    columns |= {f"{code}, score only": figures for code, figures in _by_language(held_out).items()}
    names = dict.fromkeys(name for figures in columns.values() for name in figures)
    lines = [(name, *(figures.get(name) for figures in columns.values())) for name in names]
    click.echo(table(["", *columns], lines))

    stated = np.array([pair for _, own in scored for pair in own.stated])
    bands = np.minimum(stated[:, 0] // 0.2, 4)
    shares = [
        (*stated[bands == band].mean(axis=0), sum(bands == band)) for band in np.unique(bands)
    ]
    click.echo(table(["Mean confidence", "Share right", "Rows"], shares))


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


def _slow() -> Iterator[str]:
    """Prints the times, and gives those that miss their targets."""
    times = list(timings())
    rows = [(*each, each.draft / each.extract) for each in times]
    click.echo(table(["Install", "Language", "Pages", "extract", "draft", "Ratio"], rows))
    for each in times:
        if each.draft > MOST_TIMES_EXTRACT * each.extract:
            yield f"{each.language}, {each.install}: {each.pages} pages are drafted too slowly"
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
        misses += _slow()
    for miss in misses:
        click.echo(f"Missed: {miss}", err=True)
    if check and misses:
        sys.exit(1)
