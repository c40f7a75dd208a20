"""Ways to divide labelled requirements into a side to learn from and a side to test on."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from extraction.records import Record


class Split(NamedTuple):
    train: list[Record]
    test: list[Record]


def at_random(records: Sequence[Record], test_share: float, seed: int) -> Split:
    """Splits at random, as the DEX paper does.

    That flatters a model, which meets most of the test side's names in training.
    """
    shuffled = random.Random(seed).sample(list(records), len(records))
    size = min(len(records) - 1, max(1, round(test_share * len(records))))
    return Split(shuffled[size:], shuffled[:size])


def by_project(
    records: Sequence[Record], folds: int, group: Callable[[str], str] = str
) -> list[Split]:
    """Deals the projects, or their groups, into folds in the order of their names.

    One project gives no fold.
    """
    groups = sorted({group(record.project) for record in records})
    if len(groups) < 2:
        return []
    splits = []
    for fold in range(min(folds, len(groups))):
        tested = set(groups[fold::folds])
        train = [record for record in records if group(record.project) not in tested]
        test = [record for record in records if group(record.project) in tested]
        splits.append(Split(train, test))
    return splits
