"""Runs a study on repeated splits, and draws what came out."""

import random
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, pstdev
from typing import Any, NamedTuple

from extraction import steps
from extraction.evaluation.scores import score_rows, token_weighted_f1
from extraction.evaluation.splits import Split, at_random, by_project
from extraction.evaluation.statistics import mann_whitney
from extraction.evaluation.studies import Materials, Study
from extraction.messages import InputError
from extraction.progress import Progress, part, silent
from extraction.records import Record

FEWEST_RECORDS = 10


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


def make_splits(records: Sequence[Record], repeats: int, *, across_projects: bool) -> list[Split]:
    """The paper's nine to one at random, or up to `repeats` folds of whole projects."""
    if len(records) < FEWEST_RECORDS:
        raise InputError(f"An experiment needs at least {FEWEST_RECORDS} labelled requirements.")
    if not across_projects:
        return [at_random(records, 0.1, seed) for seed in range(repeats)]
    if splits := by_project(random.Random(0).sample(list(records), len(records)), max(2, repeats)):
        return splits
    raise InputError(
        "These requirements are all of one project, so they can only be split at random."
    )


def run_study(
    study: Study, splits: Sequence[Split], given: Materials, progress: Progress = silent
) -> list[Result]:
    settings = list(study.settings(given))
    results = []
    first_f1s: list[float] = []
    for done, (name, run) in enumerate(settings):
        own = steps.named(part(progress, done / len(settings), (done + 1) / len(settings)), name)
        figures = []
        for at, split in enumerate(splits):
            found = run(split, part(own, at / len(splits), (at + 1) / len(splits)))
            exact, fuzzy = score_rows(split.test, found), score_rows(split.test, found, fuzzy=True)
            row = (
                exact.precision,
                exact.recall,
                exact.f1,
                fuzzy.f1,
                token_weighted_f1(split.test, found),
            )
            figures.append([figure or 0.0 for figure in row])
        precision, recall, f1, fuzzy_f1, token_f1 = map(mean, zip(*figures, strict=True))
        f1s = [row[2] for row in figures]
        p_value = mann_whitney(first_f1s, f1s) if first_f1s else None
        first_f1s = first_f1s or f1s
        results.append(
            Result(name, precision, recall, f1, pstdev(f1s), fuzzy_f1, token_f1, p_value)
        )
    return results


def plot(study: Study, results: Sequence[Result], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    for shift, measure in enumerate(("precision", "recall", "f1"), -1):
        values = [getattr(result, measure) for result in results]
        spread = [result.f1_deviation for result in results] if measure == "f1" else None
        style: dict[str, Any] = {"label": measure.capitalize(), "yerr": spread}
        if study.is_curve:
            axes.errorbar(range(len(results)), values, marker="o", **style)
        else:
            axes.bar([at + shift * 0.27 for at in range(len(results))], values, 0.27, **style)
    slant: dict[str, Any] = (
        {} if study.is_curve else {"rotation": 30, "horizontalalignment": "right"}
    )
    axes.set_xticks(range(len(results)), [result.setting for result in results], **slant)
    axes.set(title=study.title, ylim=(0, 1))
    figure.legend(loc="outside right upper")
    figure.savefig(path)
