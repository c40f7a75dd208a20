"""What a project gains from its labels. Each function is one job of the accuracy benchmark."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import mean

from benchmarks._accuracy_runs import FEW, SAMPLES, Figures, Fold
from extraction import Model, Reading, Record, evaluate, starter_model, train
from extraction.evaluation import score_rows
from extraction.evaluation.scores import Score, names_in, score_names
from extraction.evaluation.workbench import Workbench
from extraction.grouping import by_group
from extraction.progress import silent
from extraction.text import name_key

Row = tuple[Record, Reading]


def read_by_project(model: Model, records: Sequence[Record]) -> list[Row]:
    readings = by_group(
        (record.project for record in records),
        lambda _, rows, share: model.read([records[row].text for row in rows], share),
        silent,
    )
    return list(zip(records, readings, strict=True))


def name_keys(names: Sequence[str]) -> set[str]:
    return set(map(name_key, names))


def first_misses(rows: Sequence[Row]) -> Iterator[tuple[str, Row]]:
    """Gives each name of one project that the model got wrong, with the first row where it did."""
    seen: set[str] = set()
    for record, reading in rows:
        found = name_keys(names_in(record.text, reading.suggestions))
        for name in sorted(name_keys(record.names) - found - seen):
            seen.add(name)
            yield name, (record, reading)


def labelled_once(fold: Fold) -> Figures:
    """One trial for each missed name: its row is finished, and the project's others are scored."""
    projects = defaultdict(list)
    for row in read_by_project(starter_model(), fold.inputs()[2]):
        projects[row[0].project].append(row)
    scores = {"before": Score(), "after": Score()}
    hits = defaultdict(list)
    for rows in projects.values():
        for name, (finished, its_reading) in first_misses(rows):
            bench = Workbench()
            bench.finish(finished, its_reading)
            for record, reading in rows:
                if name_key(record.text) == name_key(finished.text):
                    continue
                shown = {"before": reading.suggestions, "after": bench.suggest(record, reading)}
                for moment, suggestions in shown.items():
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
        records = fold.inputs()[2]
        random.Random(sample).shuffle(records)
        first = read_by_project(starter_model(), records)
        in_order = sorted(range(0, len(records), 2), key=lambda at: -first[at][1].priority)
        figures["own labels, 0"].append(_f1(first, []))
        figures["own labels, 50, no retrain"].append(_f1(first, in_order[:50]))
        for size in (50, 100):
            finished = in_order[:size]
            rows = read_by_project(train([records[at] for at in finished]), records)
            figures[f"own labels, {size}"].append(_f1(rows, finished))
            figures[f"own labels, {size}, no precedents"].append(_f1(rows, []))
    means = {name: mean(values) for name, values in figures.items()}
    yield from means.items()
    yield "own labels, worst loss", _worst_loss([means[f"own labels, {n}"] for n in (0, 50, 100)])


def _f1(rows: Sequence[Row], finished: Sequence[int]) -> float:
    """Scores every second row, with the precedents of those that are finished."""
    bench = Workbench()
    for at in finished:
        bench.finish(*rows[at])
    test = rows[1::2]
    found = [bench.suggest(*row) for row in test]
    return score_rows([record for record, _ in test], found).f1 or 0


def others_labels(fold: Fold) -> Figures:
    """More and more labels from other projects."""
    ladder = {"0": evaluate(starter_model(), fold.inputs()[2]).f1 or 0}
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
    """The most that any step loses against any with fewer labels."""
    return max(0, *(fewer - more for fewer, more in combinations(ladder, 2)))
