"""What a project gains from its labels. Each function is one job of the accuracy benchmark."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import mean
from typing import NamedTuple

from benchmarks._accuracy_runs import FEW, SAMPLES, Figures, Fold
from extraction import Model, Reading, Record, Suggestion, evaluate, starter_model, train
from extraction.evaluation import score_rows
from extraction.evaluation.scores import Score, names_in, score_names
from extraction.evaluation.workbench import Workbench
from extraction.grouping import by_group
from extraction.progress import silent
from extraction.text import name_key


class ReadRow(NamedTuple):
    """A requirement, and what a model made of it."""

    record: Record
    reading: Reading


def _test_side(fold: Fold) -> list[Record]:
    _labelled, _unlabelled, test = fold.inputs()
    return test


def read_by_project(model: Model, records: Sequence[Record]) -> list[ReadRow]:
    readings = by_group(
        (record.project for record in records),
        lambda _, rows, share: model.read([records[row].text for row in rows], share),
        silent,
    )
    return [ReadRow(*pair) for pair in zip(records, readings, strict=True)]


def name_keys(names: Sequence[str]) -> set[str]:
    return set(map(name_key, names))


def first_misses(rows: Sequence[ReadRow]) -> Iterator[tuple[str, ReadRow]]:
    """Gives each name of one project that the model got wrong, with the first row where it did."""
    seen: set[str] = set()
    for row in rows:
        found = name_keys(names_in(row.record.text, row.reading.suggestions))
        for name in sorted(name_keys(row.record.names) - found - seen):
            seen.add(name)
            yield name, row


def _after_each_miss(rows: Sequence[ReadRow]) -> Iterator[tuple[str, ReadRow, list[Suggestion]]]:
    """Finishes the first row of each missed name alone, and suggests anew for the other rows."""
    for name, finished in first_misses(rows):
        bench = Workbench()
        bench.finish(*finished)
        for row in rows:
            if name_key(row.record.text) != name_key(finished.record.text):
                yield name, row, bench.suggest(*row)


def labelled_once(fold: Fold) -> Figures:
    """One trial for each missed name: its row is finished, and the project's others are scored."""
    projects = defaultdict(list)
    for row in read_by_project(starter_model(), _test_side(fold)):
        projects[row.record.project].append(row)
    scores = {"before": Score(), "after": Score()}
    hits = defaultdict(list)
    for rows in projects.values():
        for name, (record, reading), after in _after_each_miss(rows):
            for moment, suggestions in (("before", reading.suggestions), ("after", after)):
                found = names_in(record.text, suggestions)
                scores[moment] += score_names(record.names, found)
                if name in name_keys(record.names):
                    hits[moment].append(name in name_keys(found))
    yield "once, other mentions", len(hits["after"])
    for moment, score in scores.items():
        yield f"once, mentions found {moment}", mean(hits[moment])
        yield f"once, precision {moment}", score.precision or 0


def own_labels(fold: Fold) -> Figures:
    """A new installation labels within one half of the test side, and is scored on the other.

    It takes the rows in DEX's order of work. The model reads whole projects, as on the server.
    """
    figures = defaultdict(list)
    for sample in range(SAMPLES):
        records = _test_side(fold)
        random.Random(sample).shuffle(records)
        at_first = read_by_project(starter_model(), records)
        half_to_label = range(0, len(records), 2)
        in_order = sorted(half_to_label, key=lambda index: -at_first[index].reading.priority)
        figures["own labels, 0"].append(_f1(at_first, []))
        figures["own labels, 50, no retrain"].append(_f1(at_first, in_order[:50]))
        for size in (50, 100):
            finished = in_order[:size]
            model = train([records[index] for index in finished])
            rows = read_by_project(model, records)
            figures[f"own labels, {size}"].append(_f1(rows, finished))
            figures[f"own labels, {size}, no precedents"].append(_f1(rows, []))
    means = {name: mean(values) for name, values in figures.items()}
    yield from means.items()
    ladder = [means[f"own labels, {size}"] for size in (0, 50, 100)]
    yield "own labels, worst loss", _worst_loss(ladder)


def _f1(rows: Sequence[ReadRow], finished: Sequence[int]) -> float:
    """Scores every second row, with the precedents of those that are finished."""
    bench = Workbench()
    for index in finished:
        bench.finish(*rows[index])
    test = rows[1::2]
    found = [bench.suggest(*row) for row in test]
    return score_rows([row.record for row in test], found).f1 or 0


def others_labels(fold: Fold) -> Figures:
    """Scores models that are trained on more and more labels from other projects."""
    ladder = {"0": evaluate(starter_model(), _test_side(fold)).f1 or 0}
    for size in (10, FEW, None):
        scores = []
        for sample in range(SAMPLES if size else 1):
            labelled, unlabelled, test = fold.inputs(size, sample)
            scores.append(evaluate(train(labelled, unlabelled=unlabelled), test).f1 or 0)
        ladder[str(size or "all")] = mean(scores)
    for name, f1 in ladder.items():
        yield f"others' labels, {name}", f1
    yield "others' labels, worst loss", _worst_loss(list(ladder.values()))


def _worst_loss(ladder: Sequence[float]) -> float:
    """Gives the most that any step loses against one with fewer labels."""
    return max(0, *(fewer - more for fewer, more in combinations(ladder, 2)))
