"""The accuracy benchmark's measurements. Each function is one job, and gives figures by name."""

import os
import random
import resource
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from extraction import Model, Record, evaluate, starter_model, train
from extraction.cache import cache_folder
from extraction.evaluation import score_distinct, score_rows
from extraction.evaluation.splits import Split, by_project
from extraction.formats import ReadOptions, read_records
from extraction.pipeline import Pipeline
from extraction.records import Suggestion
from extraction.text import name_key
from extraction.text.languages.lexicon import words

Figures = Iterator[tuple[str, float]]
REQUIREMENTS = ("zh-requirements", "en-requirements")
CORPORA = (*REQUIREMENTS, "en-objects", "en-terms")
FEW = 150
SAMPLES = 3
SURE = 0.9
# The starter's domains that any of the test projects is close to. They are left out of every fold.
DOMAINS_UNDER_TEST = {
    "zh": words("erp forum hotel"),
    "en": words("""
        analytics-platform credit-cards crm document-management event-ticketing government-permits
        museum-collections news-publishing smart-home streaming-media university
        archive-digitisation building-permits card-disputes conference-venue news-room
        government-spending-reports open-data-portal planning-applications-portal
        research-data-repository scientific-data-catalogue
    """),
}
# These projects are also among the documents that the draft was studied on.
STUDIED_PROJECTS = ("erp-b", "hotel-c", "g04")


def folds_of(data: Path, corpus: str) -> list[Split]:
    records = list(read_records(data / f"{corpus}.jsonl", ReadOptions(empty_means_no_df=True)))
    if corpus.startswith("zh"):
        # Its projects are named for their domain, as in "hotel-a". Each fold tests on one domain.
        return by_project(records, 3, lambda project: project.split("-")[0])
    return by_project(records, 4)


class Fold(NamedTuple):
    data: Path
    corpus: str
    number: int

    def inputs(
        self, labels: int | None = None, sample: int = 0
    ) -> tuple[list[Record], list[Record], list[Record]]:
        """The labelled side, all other text without its labels, and the test side."""
        side, test = folds_of(self.data, self.corpus)[self.number]
        side = random.Random(sample).sample(side, len(side))
        rest = side[labels:] if labels else []
        rest += test
        if self.corpus.startswith("zh"):
            rest += read_records(self.data / "zh-unlabelled.jsonl")
        unlabelled = [replace(record, spans=None) for record in rest]
        return side[:labels], unlabelled, test


def _names(records: Sequence[Record]) -> list[str]:
    return list(chain.from_iterable(record.names for record in records))


def _f1(model: Model, test: Sequence[Record]) -> float:
    return evaluate(model, test).f1 or 0


def _sizes() -> list[tuple[str, int | None, int]]:
    return [("all", None, 0), *(("few", FEW, sample) for sample in range(SAMPLES))]


def paper(fold: Fold) -> Figures:
    for size, labels, sample in _sizes():
        labelled, unlabelled, test = fold.inputs(labels, sample)
        yield f"dex crf, {size}", _f1(train(labelled, method="dex"), test)
        whole = train(labelled, unlabelled=unlabelled, dictionary=_names(labelled), method="dex")
        unfiltered = {
            language: Pipeline(pipeline.tagger) for language, pipeline in whole.pipelines.items()
        }
        yield f"dex bootstrapping, {size}", _f1(replace(whole, pipelines=unfiltered), test)
        yield f"dex language model, {size}", _f1(whole, test)


def ours(fold: Fold) -> Figures:
    labelled, unlabelled, test = fold.inputs()
    yield from _in_detail("auto, all", train(labelled, unlabelled=unlabelled), test)
    yield "crf, all", _f1(train(labelled, unlabelled=unlabelled, method="crf"), test)
    yield "sdtr, all", _f1(train(labelled, method="sdtr"), test)
    if fold.corpus in REQUIREMENTS:
        yield (
            "auto, all, no starter",
            _f1(train(labelled, unlabelled=unlabelled, parameters={"starter": False}), test),
        )
        yield from _in_detail("auto, none", starter_model(), test)
        yield "crf, none", _f1(train([], unlabelled=unlabelled, method="crf"), test)
    for sample in range(SAMPLES):
        labelled, unlabelled, test = fold.inputs(FEW, sample)
        yield "auto, few", _f1(train(labelled, unlabelled=unlabelled), test)
        yield "auto, few, no bootstrapping", _f1(train(labelled), test)
        if fold.corpus in REQUIREMENTS:
            yield "auto, 10", _f1(train(labelled[:10], unlabelled=unlabelled), test)


def starter(fold: Fold) -> Figures:
    """A new installation, on projects that nothing was tuned on."""
    test = [record for record in fold.inputs()[2] if record.project not in STUDIED_PROJECTS]
    yield "auto, none, untuned", _f1(starter_model(), test)


def _only_sure(suggestions: Sequence[Suggestion]) -> list[Suggestion]:
    return [suggestion for suggestion in suggestions if suggestion.confidence >= SURE]


def _in_detail(name: str, model: Model, test: Sequence[Record]) -> Figures:
    found = model.extract_records(test)
    yield name, score_rows(test, found).f1 or 0
    yield f"{name}, fuzzy", score_rows(test, found, fuzzy=True).f1 or 0
    yield f"{name}, distinct", score_distinct(test, found).f1 or 0
    sure = score_rows(test, [_only_sure(suggestions) for suggestions in found])
    yield f"{name}, sure and right", sure.precision or 0
    yield f"{name}, sure share", sure.recall or 0


def order_of_work(fold: Fold) -> Figures:
    """A new installation labels within one half of the test side, and is scored on the other."""
    for sample in range(SAMPLES):
        rows = fold.inputs()[2]
        random.Random(sample).shuffle(rows)
        pool = rows[::2]
        test = rows[1::2]
        readings = starter_model().read([record.text for record in pool])
        ordered = [
            pool[at] for at in sorted(range(len(pool)), key=lambda at: -readings[at].priority)
        ]
        for name, labelled in [
            ("50 in order", ordered[:50]),
            ("50 at random", pool[:50]),
            ("100 at random", pool[:100]),
        ]:
            yield name, _f1(train(labelled), test)


def _seconds(work: Callable[[], object]) -> float:
    """Of CPU, this process's and its children's."""

    def now() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = now()
    work()
    return now() - start


def _all_but_what_prepare_makes(folder: str, names: list[str]) -> list[str]:
    if Path(folder) != cache_folder():
        return []
    return [name for name in names if not name.startswith(("starter", "jieba"))]


def speed(fold: Fold) -> Figures:
    """Times training, as a command and as the app calls it, and extraction."""
    labelled_file = fold.data / "zh-requirements.jsonl"
    unlabelled_file = fold.data / "zh-unlabelled.jsonl"
    labelled = list(read_records(labelled_file))
    unlabelled = list(read_records(unlabelled_file))
    with TemporaryDirectory() as folder:
        names = Path(folder, "names.txt")
        names.write_text("\n".join(sorted(set(map(name_key, _names(labelled))))), encoding="utf-8")
        # As after `dex prepare`: everything is cached but the vectors.
        cache = Path(folder, "cache")
        shutil.copytree(cache_folder(), cache, ignore=_all_but_what_prepare_makes)
        command = [sys.executable, "-m", "dexweb", "train", str(labelled_file)]
        command += ["--unlabelled", str(unlabelled_file), "--dictionary", str(names)]
        command += ["--out", str(Path(folder, "model"))]

        def run(method: str) -> None:
            environment = os.environ | {"DEX_CACHE": str(cache)}
            arguments = [*command, "--method", method]
            subprocess.run(arguments, env=environment, check=True, capture_output=True)

        yield "seconds, dex train auto, no vector cached", _seconds(partial(run, "auto"))
        yield "seconds, dex train auto", _seconds(partial(run, "auto"))
        yield "seconds, dex train dex", _seconds(partial(run, "dex"))
    train(labelled[:-20], unlabelled=unlabelled)
    yield (
        "seconds, retrain",
        _seconds(
            lambda: train(
                labelled, unlabelled=unlabelled, dictionary=_names(labelled), with_trial=True
            )
        ),
    )
    for method in ("dex", "crf"):
        model = train(labelled, method=method)
        yield (
            f"sentences a second, {method}",
            len(unlabelled) / _seconds(partial(model.extract_records, unlabelled)),
        )


def at_the_papers_size(fold: Fold) -> Figures:
    """Needs a process of its own, for the peak memory to be its own."""
    options = ReadOptions(labels=("HCCX",), empty_means_no_df=True)
    labelled, rest, test = (
        list(read_records(fold.data / fold.corpus / f"{part}.conll", options))
        for part in ("train", "dev", "test")
    )
    unlabelled = [replace(record, spans=None) for record in rest]
    # This fills the cache of vectors.
    train(labelled[:-20], unlabelled=unlabelled, parameters={"effort": 0.1})
    for method in ("auto", "crf", "dex"):
        start = time.process_time()
        model = train(labelled, unlabelled=unlabelled if method != "dex" else [], method=method)
        yield f"seconds, {method}", time.process_time() - start
        yield method, _f1(model, test)
        if method == "auto":
            yield "peak GB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
