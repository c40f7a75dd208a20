"""Accuracy on projects that training has not seen, and the speed of training, against the DEX
paper's method.
"""

import os
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import click
from tqdm import tqdm

from benchmarks import _accuracy_runs as runs
from benchmarks import _learning_runs as learning
from dexweb.commands._table import table
from extraction.starter.models import leaving_out
from extraction.taggers.encoders import require_encoder
from extraction.text import LANGUAGES

Job = tuple[Callable[[runs.Fold], runs.Figures], runs.Fold]
FiguresByCorpus = Mapping[str, Mapping[str, float]]
PARTS = ("ours", "starter", "order", "once", "own", "others", "speed", "size", "paper")
LADDERS = ("own labels", "others' labels")
WORST = "worst loss"
UNTUNED = {"zh-requirements": 0.78, "en-requirements": 0.75}


class Target(NamedTuple):
    name: str
    value: float
    relation: str
    limit: float

    @property
    def met(self) -> bool:
        return {
            "≥": self.value >= self.limit,
            ">": self.value > self.limit,
            "≤": self.value <= self.limit,
        }[self.relation]


@click.command()
@click.argument(
    "data",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    envvar="DEX_BENCHMARK_DATA",
)
@click.option("--check", is_flag=True, help="Fail when a target is missed.")
@click.option(
    "--part", "parts", type=click.Choice(PARTS), multiple=True, help="Repeatable. By default, all."
)
@click.option(
    "--corpus", "corpora", type=click.Choice(runs.CORPORA), multiple=True, help="By default, all."
)
@click.option(
    "--tuning-folds", is_flag=True, help="The folds that may be tuned on, in place of the others."
)
@click.option(
    "--jobs",
    type=click.IntRange(1),
    default=min(4, os.cpu_count() or 1),
    help="Processes, of one thread each.",
)
def command(
    data: Path,
    check: bool,
    parts: tuple[str, ...],
    corpora: tuple[str, ...],
    tuning_folds: bool,
    jobs: int,
) -> None:
    """Measure extraction on the corpora in the folder DATA, which docs/accuracy.md describes."""
    for language in LANGUAGES:
        require_encoder(language)
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    work = list(_jobs(data, parts or PARTS, corpora or runs.CORPORA, tuning_folds))
    figures = _measure(work, processes=jobs, tuning_folds=tuning_folds)
    targets = list(_targets(figures))
    click.echo(_figures_table(figures))
    click.echo(_targets_table(targets), nl=False)
    if check and not all(target.met for target in targets):
        raise click.ClickException("A target was missed.")


def _measure(work: Sequence[Job], *, processes: int, tuning_folds: bool) -> FiguresByCorpus:
    """Runs each job in a process of its own, and sums its figures up over the folds."""
    measured: dict[tuple[str, str], list[float]] = defaultdict(list)
    with ProcessPoolExecutor(processes, get_context("spawn"), max_tasks_per_child=1) as pool:
        results = tqdm(pool.map(_run, work), total=len(work), unit="job")
        for (_measurement, fold), result in zip(work, results, strict=True):
            for name, value in result:
                # Fold 0 is tuned on. It is left out of the means, but not out of the worst cases.
                if fold.number or tuning_folds or not _is_step_of_ladder(name):
                    measured[fold.corpus, name].append(value)
                tqdm.write(f"{fold.corpus}, fold {fold.number}: {name}: {value:.4f}", sys.stderr)
    figures: dict[str, dict[str, float]] = defaultdict(dict)
    for (corpus, name), values in measured.items():
        figures[corpus][name] = _over_folds(name, values)
    return figures


def _figures_table(by_corpus: FiguresByCorpus) -> str:
    rows = []
    for name in dict.fromkeys(chain.from_iterable(by_corpus.values())):
        rows.append([name, *(figures.get(name) for figures in by_corpus.values())])
    return table(["Figure", *by_corpus], rows)


def _targets_table(targets: Sequence[Target]) -> str:
    rows = []
    for target in targets:
        outcome = "met" if target.met else "MISSED"
        rows.append([target.name, target.value, f"{target.relation} {target.limit:.3g}", outcome])
    return table(["Target", "Measured", "Must be", ""], rows)


def _is_step_of_ladder(name: str) -> bool:
    return name.startswith(LADDERS) and not name.endswith(WORST)


def _over_folds(name: str, values: list[float]) -> float:
    return max(values) if name.endswith(WORST) else mean(values)


def _jobs(
    data: Path, parts: tuple[str, ...], corpora: tuple[str, ...], tuning_folds: bool
) -> Iterator[Job]:
    every_fold = []
    for corpus in corpora:
        count = 1 if tuning_folds else len(runs.folds_of(data, corpus))
        every_fold += [runs.Fold(data, corpus, number) for number in range(count)]
    folds = [fold for fold in every_fold if fold.number or tuning_folds]
    requirements = [fold for fold in folds if fold.corpus in runs.REQUIREMENTS]
    # Labels may do no harm on any fold.
    ladders = [fold for fold in every_fold if fold.corpus in runs.REQUIREMENTS]
    by_part: dict[str, list[Job]] = {
        "ours": [(runs.ours, fold) for fold in folds],
        "starter": [(runs.starter, fold) for fold in requirements if fold.number],
        "order": [(runs.order_of_work, fold) for fold in requirements],
        "once": [(learning.labelled_once, fold) for fold in requirements],
        "own": [(learning.own_labels, fold) for fold in ladders],
        "others": [(learning.others_labels, fold) for fold in ladders],
        "speed": [(runs.speed, runs.Fold(data, "zh-requirements", 0))],
        "size": [(runs.at_the_papers_size, runs.Fold(data, "zh-ecommerce", 0))],
        "paper": [(runs.paper, fold) for fold in folds],
    }
    for part in parts:
        yield from by_part[part]


def _run(job: Job) -> list[tuple[str, float]]:
    measure, fold = job
    with leaving_out(runs.DOMAINS_UNDER_TEST[fold.corpus[:2]]):
        return list(measure(fold))


def _targets(by_corpus: FiguresByCorpus) -> Iterator[Target]:
    for corpus, figures in by_corpus.items():
        for target in (*_against_the_paper(figures), *_on_its_own(figures), *_of_learning(figures)):
            yield target._replace(name=f"{corpus}: {target.name}")
        if untuned := figures.get("auto, none, untuned"):
            yield Target(f"{corpus}: F1 with no labels, untuned", untuned, "≥", UNTUNED[corpus])
    gains = [
        figures["auto, few"] - figures["auto, few, no bootstrapping"]
        for figures in by_corpus.values()
        if "auto, few" in figures
    ]
    if gains:
        yield Target("what bootstrapping adds at 150 labels", mean(gains), ">", 0)


def _against_the_paper(figures: Mapping[str, float]) -> Iterator[Target]:
    if "dex crf, all" in figures and "auto, all" in figures:
        for method, size, limit in [
            ("auto", "all", 0.45),
            ("auto", "few", 0.5),
            ("crf", "all", 0.75),
        ]:
            best = max(
                figures[f"dex {stage}, {size}"]
                for stage in ("crf", "bootstrapping", "language model")
            )
            yield Target(
                f"{method}, {size}, share of the paper's error",
                (1 - figures[f"{method}, {size}"]) / (1 - best),
                "≤",
                limit,
            )
    if paper := figures.get("seconds, dex train dex"):
        yield Target("dex train, times as fast", paper / figures["seconds, dex train auto"], "≥", 2)
        yield Target("retrain, times as fast", paper / figures["seconds, retrain"], "≥", 5)
        yield Target(
            "crf extraction, times as fast",
            figures["sentences a second, crf"] / figures["sentences a second, dex"],
            "≥",
            2,
        )


def _on_its_own(figures: Mapping[str, float]) -> Iterator[Target]:
    if "auto, none" in figures:
        yield Target("F1 with no labels", figures["auto, none"], "≥", 0.7)
        least = min(figures[f"auto, {size}"] for size in ("10", "few", "all"))
        yield Target("least gain from labels", least - figures["auto, none"], "≥", 0)
        yield Target("right at confidence 0.9", figures["auto, all, sure and right"], "≥", 0.9)
        yield Target("DFs found at confidence 0.9", figures["auto, all, sure share"], "≥", 1 / 3)
    if "50 in order" in figures:
        yield Target(
            "gain from the order of work", figures["50 in order"] - figures["50 at random"], ">", 0
        )
    if "peak GB" in figures:
        yield Target("peak GB of a retrain", figures["peak GB"], "≤", 4)


def _of_learning(figures: Mapping[str, float]) -> Iterator[Target]:
    if "once, other mentions" in figures:
        yield Target(
            "mentions found after one label", figures["once, mentions found after"], "≥", 0.8
        )
        change = figures["once, precision after"] - figures["once, precision before"]
        yield Target("change in precision after one label", change, "≥", 0)
    if "own labels, 50" in figures:
        yield Target("F1 after 50 labels in the project", figures["own labels, 50"], "≥", 0.84)
    for name, loss in figures.items():
        if name.endswith(WORST):
            yield Target(f"{name} on any fold", loss, "≤", 0.01)
