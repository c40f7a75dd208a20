"""Compares candidates two at a time, and groups those that are likely the same."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar
from zlib import crc32

import numpy as np

from extraction.text.tokens import TOKEN

T = TypeVar("T")
_NEIGHBOURS = 14  # How many candidates on each side, in each order, one is compared with.
_PAIRS_AT_ONCE = 4096
_LEAST_TO_JOIN = 0.5
_LEAST_SAY = 1e-6
_LETTERS_COMPARED = 4  # Of each word, so that "register" and "registration" are alike.
# A set of words is held as this many integers of this many bits.
_INTEGERS = 4
_BITS = 64


class Pairs:
    """The pairs that are near each other in any of some orders, so that work grows linearly.

    `first` and `second` hold each pair's candidates, the earlier in `first`. The methods take a
    value for each candidate, and give one for each pair.
    """

    def __init__(self, orders: Iterable[Sequence[Any]]) -> None:
        """Each order has a sort key for every candidate."""
        codes = []  # A pair's code is first * count + second.
        for keys in orders:
            count = len(keys)
            order = np.array(sorted(range(count), key=keys.__getitem__), dtype=np.int64)
            for distance in range(1, _NEIGHBOURS + 1):
                one = order[:-distance]
                other = order[distance:]
                codes.append(np.minimum(one, other) * count + np.maximum(one, other))
        self.first, self.second = np.divmod(_sorted_distinct(np.concatenate(codes)), count)

    def equal(self, values: Sequence[Hashable]) -> np.ndarray:
        """Says whether both have the same value. An empty value equals nothing."""
        number_of: dict[Hashable, int] = {}
        numbers = np.array([number_of.setdefault(value, len(number_of)) for value in values])
        return (numbers[self.first] == numbers[self.second]) & self.both(values)

    def unequal(self, values: Sequence[Hashable]) -> np.ndarray:
        """Says whether both have a value, and not the same one."""
        return self.both(values) & ~self.equal(values)

    def both(self, values: Sequence[object]) -> np.ndarray:
        """Says whether both have a value."""
        return self.lower([bool(value) for value in values]) > 0

    def compare(self, function: Callable[[T, T], float], values: Sequence[T]) -> np.ndarray:
        """Calls the function on each pair's values, the earlier first."""
        earlier = map(values.__getitem__, self.first.tolist())
        later = map(values.__getitem__, self.second.tolist())
        return np.fromiter(map(function, earlier, later), dtype=np.float32)

    def lower(self, values: Sequence[float] | np.ndarray) -> np.ndarray:
        array = np.asarray(values, dtype=np.float32)
        return np.minimum(array[self.first], array[self.second])

    def higher(self, values: Sequence[float] | np.ndarray) -> np.ndarray:
        array = np.asarray(values, dtype=np.float32)
        return np.maximum(array[self.first], array[self.second])

    def product(self, vectors: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
        """Gives the dot product of each pair's vectors."""
        table = np.array(vectors, dtype=np.float32)
        products = np.empty(len(self.first), dtype=np.float32)
        for start in range(0, len(products), _PAIRS_AT_ONCE):
            some = slice(start, start + _PAIRS_AT_ONCE)
            earlier = table[self.first[some]]
            later = table[self.second[some]]
            products[some] = np.einsum("ij,ij->i", earlier, later)
        return products

    def overlap(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Counts the words in both folded texts, as a share of the shorter and of the longer."""
        bits = np.array([_word_bits(text) for text in texts], dtype=np.uint64)
        sizes = np.bitwise_count(bits).sum(axis=1).clip(min=1)
        shared = np.bitwise_count(bits[self.first] & bits[self.second]).sum(axis=1)
        return shared / self.lower(sizes), shared / self.higher(sizes)


def _sorted_distinct(numbers: np.ndarray) -> np.ndarray:
    """Does what `np.unique` does, whose hash table is slower on this many distinct numbers."""
    in_order = np.sort(numbers)
    return in_order[np.diff(in_order, prepend=-1) > 0]


@lru_cache(maxsize=50_000)
def _word_bits(text: str) -> tuple[int, ...]:
    """Hashes the text's Chinese characters, and the beginnings of its other words, into bits."""
    integers = [0] * _INTEGERS
    for token in TOKEN.findall(text):
        if token.isalnum():
            hashed = crc32(token[:_LETTERS_COMPARED].encode()) % (_INTEGERS * _BITS)
            index, bit = divmod(hashed, _BITS)
            integers[index] |= 1 << bit
    return tuple(integers)


@dataclass
class Group:
    """Candidates that are taken to be one file, or one transaction."""

    members: list[int]
    """The strongest first."""
    bonds: list[float] = field(default_factory=list)
    """For each member after the first, the chance that it belongs here."""
    rival: "Group | None" = field(default=None, repr=False)
    """The stronger group that it is most like."""
    likeness: float = 0.0
    """The chance that it is that group after all."""

    @property
    def lead(self) -> int:
        """Its strongest member."""
        return self.members[0]


class _Links(NamedTuple):
    """The pairs of one candidate with stronger ones."""

    others: np.ndarray
    chances: np.ndarray
    """That it is the same as each of the others."""


def group_alike(
    strengths: Sequence[float] | np.ndarray, pairs: Pairs, same: np.ndarray
) -> list[Group]:
    """Takes the candidates strongest first. Each joins the group that it is likely the same as.

    `same` is the chance for each pair. Stronger members have more say in who joins them, which
    keeps a chain of loose matches from pulling two groups together.
    """
    strongest_first = np.argsort(-np.asarray(strengths), kind="stable").tolist()
    links = _links_to_stronger(strongest_first, pairs, same)
    say = np.asarray(strengths, dtype=float) ** 2 + _LEAST_SAY

    groups: list[Group] = []
    group_of = np.zeros(len(strongest_first), dtype=int)
    for candidate in strongest_first:
        others, chances = links[candidate]
        nearest, likeness = _likeliest_group(group_of[others], chances, say[others])
        if nearest is not None and likeness >= _LEAST_TO_JOIN:
            group_of[candidate] = nearest
            groups[nearest].members.append(candidate)
            groups[nearest].bonds.append(likeness)
        else:
            group_of[candidate] = len(groups)
            rival = None if nearest is None else groups[nearest]
            groups.append(Group([candidate], rival=rival, likeness=likeness))
    return groups


def _links_to_stronger(
    strongest_first: Sequence[int], pairs: Pairs, same: np.ndarray
) -> list[_Links]:
    """Sorts the pairs by their weaker candidate, and gives each candidate its own."""
    rank = np.argsort(strongest_first)
    is_first_stronger = rank[pairs.first] < rank[pairs.second]
    stronger = np.where(is_first_stronger, pairs.first, pairs.second)
    weaker = np.where(is_first_stronger, pairs.second, pairs.first)

    by_weaker = np.argsort(weaker, kind="stable")
    cuts = np.searchsorted(weaker[by_weaker], np.arange(1, len(rank)))
    others = np.split(stronger[by_weaker], cuts)
    chances = np.split(same[by_weaker], cuts)
    return list(map(_Links, others, chances))


def _likeliest_group(
    groups: np.ndarray, chances: np.ndarray, say: np.ndarray
) -> tuple[int | None, float]:
    """Gives the group whose members give the highest weighted mean chance, and that mean."""
    if not len(groups):
        return None, 0.0
    distinct, which = np.unique(groups, return_inverse=True)
    means = np.bincount(which, chances * say) / np.bincount(which, say)
    best = means.argmax()
    return int(distinct[best]), float(means[best])
