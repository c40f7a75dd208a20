"""Compares candidates two at a time, and groups those that are likely the same."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar
from zlib import crc32

import numpy as np

from extraction.text.tokens import TOKEN

T = TypeVar("T")
_NEIGHBOURS = 14
_SAME = 0.5
_STEM_LENGTH = 4
_BITS = 64
_WORDS = 4


class Pairs:
    """The pairs that are near each other in any of some orders, so that work grows linearly."""

    def __init__(self, orders: Iterable[Sequence[Any]]) -> None:
        """Each order has a sort key for every candidate."""
        found = []
        for keys in orders:
            count = len(keys)
            order = np.array(sorted(range(count), key=keys.__getitem__), dtype=np.int64)
            for step in range(1, _NEIGHBOURS + 1):
                ends = order[:-step], order[step:]
                found.append(np.minimum(*ends) * count + np.maximum(*ends))
        self.first, self.second = np.divmod(np.unique(np.concatenate(found)), count)

    def equal(self, values: Sequence[Hashable]) -> np.ndarray:
        """Whether both have the same value. An empty value equals nothing."""
        numbers: dict[Hashable, int] = {}
        coded = np.array([numbers.setdefault(value, len(numbers)) for value in values])
        return (coded[self.first] == coded[self.second]) & self.both(values)

    def unequal(self, values: Sequence[Hashable]) -> np.ndarray:
        """Whether both have a value, and not the same one."""
        return self.both(values) & ~self.equal(values)

    def both(self, values: Sequence[object]) -> np.ndarray:
        """Whether both have a value."""
        return self.lower([bool(value) for value in values]) > 0

    def each(self, compare: Callable[[T, T], float], values: Sequence[T]) -> np.ndarray:
        """What a function makes of each pair's values, the earlier first."""
        earlier = map(values.__getitem__, self.first.tolist())
        later = map(values.__getitem__, self.second.tolist())
        return np.fromiter(map(compare, earlier, later), dtype=np.float32)

    def lower(self, values: Sequence[float] | np.ndarray) -> np.ndarray:
        array = np.asarray(values, dtype=np.float32)
        return np.minimum(array[self.first], array[self.second])

    def higher(self, values: Sequence[float] | np.ndarray) -> np.ndarray:
        array = np.asarray(values, dtype=np.float32)
        return np.maximum(array[self.first], array[self.second])

    def product(self, vectors: Sequence[np.ndarray] | np.ndarray) -> np.ndarray:
        """The dot product of each pair's vectors."""
        table = np.array(vectors, dtype=np.float32)
        portions = np.array_split(np.arange(len(self.first)), len(self.first) // 4096 + 1)
        return np.concatenate(
            [
                np.einsum("ij,ij->i", table[self.first[rows]], table[self.second[rows]])
                for rows in portions
            ]
        )

    def overlap(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The words in both of two folded texts, as a share of the shorter and of the longer."""
        bits = np.array([_word_bits(text) for text in texts], dtype=np.uint64)
        sizes = np.bitwise_count(bits).sum(axis=1).clip(min=1)
        shared = np.bitwise_count(bits[self.first] & bits[self.second]).sum(axis=1)
        return shared / self.lower(sizes), shared / self.higher(sizes)


@lru_cache(maxsize=50_000)
def _word_bits(text: str) -> tuple[int, ...]:
    """A set of the text's Chinese characters and the beginnings of its other words, as bits."""
    words = [0] * _WORDS
    for token in TOKEN.findall(text):
        if token.isalnum():
            word, bit = divmod(crc32(token[:_STEM_LENGTH].encode()) % (_WORDS * _BITS), _BITS)
            words[word] |= 1 << bit
    return tuple(words)


@dataclass
class Group:
    members: list[int]
    """The strongest first."""
    bonds: list[float] = field(default_factory=list)
    """For each member after the first, the chance that it belongs here."""
    rival: "Group | None" = field(default=None, repr=False)
    """The stronger group that it is most like."""
    likeness: float = 0.0
    """The chance that it is that group after all."""


def group_alike(
    strengths: Sequence[float] | np.ndarray, pairs: Pairs, same: np.ndarray
) -> list[Group]:
    """Takes the candidates strongest first. Each joins the group that it is likely the same as.

    `same` is the chance for each pair. Stronger members have more say in who joins them, which
    keeps a chain of loose matches from pulling two groups together.
    """
    order = np.argsort(-np.asarray(strengths), kind="stable").tolist()
    rank = np.argsort(order)
    is_first_stronger = rank[pairs.first] < rank[pairs.second]
    stronger = np.where(is_first_stronger, pairs.first, pairs.second)
    weaker = np.where(is_first_stronger, pairs.second, pairs.first)
    by_weaker = np.argsort(weaker, kind="stable")
    edges = np.searchsorted(weaker[by_weaker], np.arange(len(order) + 1))
    say = np.asarray(strengths, dtype=float) ** 2 + 1e-6

    groups: list[Group] = []
    group_of = np.zeros(len(order), dtype=int)
    for candidate in order:
        links = by_weaker[edges[candidate] : edges[candidate + 1]]
        others = stronger[links]
        nearest, likeness = _likeliest(group_of[others], same[links], say[others])
        if nearest is not None and likeness >= _SAME:
            group_of[candidate] = nearest
            groups[nearest].members.append(candidate)
            groups[nearest].bonds.append(likeness)
        else:
            group_of[candidate] = len(groups)
            rival = None if nearest is None else groups[nearest]
            groups.append(Group([candidate], rival=rival, likeness=likeness))
    return groups


def _likeliest(
    groups: np.ndarray, chances: np.ndarray, say: np.ndarray
) -> tuple[int | None, float]:
    """The group whose members give the highest weighted mean chance, and that mean."""
    if not len(groups):
        return None, 0.0
    distinct, which = np.unique(groups, return_inverse=True)
    means = np.bincount(which, chances * say) / np.bincount(which, say)
    return int(distinct[means.argmax()]), float(means.max())
