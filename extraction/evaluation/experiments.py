"""Runs a study on repeated splits, and draws what came out."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean, pstdev
from typing import Any, NamedTuple

from extraction import steps
from extraction.evaluation.scores import Found, score_rows, token_weighted_f1
from extraction.evaluation.splits import Split, at_random, by_project
from extraction.evaluation.statistics import mann_whitney
from extraction.evaluation.studies import Materials, Study
from extraction.formats.headers import header_key
from extraction.messages import InputError
from extraction.progress import Progress, part, silent
from extraction.records import Record

FEWEST_RECORDS = 10
_DOCUMENT_COLUMN = re.compile(
    r"(source)?(doc|document|file)(name|id)?|(所属|来源)?文[档件](名称?)?"
)


class Result(NamedTuple):
    """Means over the splits."""

    setting: str
    precision: float
    recall: float
    f1: float
    f1_deviation: float
    fuzzy_f1: float
    token_f1: float
    p_value: float | None
    """That its F1 scores and those of the study's first setting come from one distribution."""


def origin_of(record: Record) -> str:
    """Gives the project that a record names, or else its document, or else an empty string."""
    if record.project:
        return record.project
    for header, cell in record.columns.items():
        if _DOCUMENT_COLUMN.fullmatch(header_key(header)):
            return cell
    # A brat collection has a text file for each document, whose name is its rows' module.
    is_from_brat = record.place.startswith(f"{record.module}.txt")
    return record.module if is_from_brat else ""


def has_several_origins(records: Sequence[Record]) -> bool:
    return len(set(map(origin_of, records))) > 1


def make_splits(records: Sequence[Record], repeats: int, *, across_projects: bool) -> list[Split]:
    """Splits into folds of whole projects or documents, or nine to one at random."""
    if len(records) < FEWEST_RECORDS:
        raise InputError(f"An experiment needs at least {FEWEST_RECORDS} labelled requirements.")
    if not across_projects:
        return [at_random(records, 0.1, seed) for seed in range(repeats)]
    if not has_several_origins(records):
        raise InputError(
            "These requirements are all of one project, so they can only be split at random."
        )
    with_origins = [replace(record, project=origin_of(record)) for record in records]
    shuffled = random.Random(0).sample(with_origins, len(with_origins))
    return by_project(shuffled, folds=max(2, repeats))


class _SplitScores(NamedTuple):
    precision: float
    recall: float
    f1: float
    fuzzy_f1: float
    token_f1: float


def run_study(
    study: Study, splits: Sequence[Split], materials: Materials, progress: Progress = silent
) -> list[Result]:
    """Runs each of the study's settings on every split, and tests it against the first."""
    settings = list(study.settings(materials))
    results = []
    first_f1s: list[float] = []
    for done, (name, run) in enumerate(settings):
        share = steps.named(part(progress, done / len(settings), (done + 1) / len(settings)), name)
        scores = []
        for index, split in enumerate(splits):
            found = run(split, part(share, index / len(splits), (index + 1) / len(splits)))
            scores.append(_score_split(split, found))
        results.append(_summarise(name, scores, first_f1s))
        if not first_f1s:
            first_f1s = [score.f1 for score in scores]
    return results


def _score_split(split: Split, found: Found) -> _SplitScores:
    exact = score_rows(split.test, found)
    return _SplitScores(
        precision=exact.precision or 0.0,
        recall=exact.recall or 0.0,
        f1=exact.f1 or 0.0,
        fuzzy_f1=score_rows(split.test, found, fuzzy=True).f1 or 0.0,
        token_f1=token_weighted_f1(split.test, found) or 0.0,
    )


def _summarise(setting: str, scores: list[_SplitScores], first_f1s: list[float]) -> Result:
    f1s = [score.f1 for score in scores]
    return Result(
        setting,
        precision=mean(score.precision for score in scores),
        recall=mean(score.recall for score in scores),
        f1=mean(f1s),
        f1_deviation=pstdev(f1s),
        fuzzy_f1=mean(score.fuzzy_f1 for score in scores),
        token_f1=mean(score.token_f1 for score in scores),
        p_value=mann_whitney(first_f1s, f1s) if first_f1s else None,
    )


def plot(study: Study, results: Sequence[Result], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    deviations = [result.f1_deviation for result in results]
    for shift, measure in enumerate(("precision", "recall", "f1"), -1):
        values = [getattr(result, measure) for result in results]
        spread = deviations if measure == "f1" else None
        style: dict[str, Any] = {"label": measure.capitalize(), "yerr": spread}
        if study.is_curve:
            axes.errorbar(range(len(results)), values, marker="o", **style)
        else:
            axes.bar([at + shift * 0.27 for at in range(len(results))], values, 0.27, **style)
    slant: dict[str, Any] = {}
    if not study.is_curve:
        slant = {"rotation": 30, "horizontalalignment": "right"}
    axes.set_xticks(range(len(results)), [result.setting for result in results], **slant)
    axes.set(title=study.title, ylim=(0, 1))
    figure.legend(loc="outside right upper")
    figure.savefig(path)
