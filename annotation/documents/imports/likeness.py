"""Finds which row of the last version an edited row was, where no id says so."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Indel

from extraction.text.folding import fold
from extraction.text.tokens import TOKEN

# The share of their words that two rows must have in common, in order.
ALIKE_IN_PLACE = 0.5
ALIKE_ELSEWHERE = 0.75
# Past this many pairs, a row is compared only with those near its place.
MOST_PAIRS = 250_000
NEAR = 25
MOST_WORDS = 1000


class Unmatched(NamedTuple):
    """A row that the other version does not have as it is."""

    id: int
    key: str
    follows: int | None
    """The id of the last unchanged row before it."""
    text: str = ""


def pair_alike(old: Sequence[Unmatched], new: Sequence[Unmatched]) -> dict[int, int]:
    """Maps new rows to old ones, by id. The likest pairs go first, then the nearest."""
    pairs: dict[int, int] = {}
    taken = set()
    for _unlikeness, _distance, new_id, old_id in sorted(candidates(old, new)):
        if new_id not in pairs and old_id not in taken:
            pairs[new_id] = old_id
            taken.add(old_id)
    return pairs


def candidates(
    old: Sequence[Unmatched], new: Sequence[Unmatched]
) -> Iterator[tuple[float, int, int, int]]:
    """Yields the pairs that are alike enough: unlikeness, distance, new id and old id."""
    old_words = [words_of(row.text) for row in old]
    reach = len(old) if len(old) * len(new) <= MOST_PAIRS else NEAR
    first_after: dict[int | None, int] = {}
    for index, row in enumerate(old):
        first_after.setdefault(row.follows, index)
    place = 0
    for row in new:
        place = first_after.pop(row.follows, place)
        start = max(place - reach, 0)
        found = process.extract(
            words_of(row.text),
            old_words[start : place + reach + 1],
            scorer=Indel.normalized_similarity,
            score_cutoff=ALIKE_IN_PLACE,
            limit=5,
        )
        for _words, likeness, offset in found:
            twin = old[start + offset]
            is_alike = twin.follows == row.follows or likeness >= ALIKE_ELSEWHERE
            if is_alike and not (row.key and twin.key):
                yield 1 - likeness, abs(start + offset - place), row.id, twin.id
        # Following the best match keeps the place through a long run of edited rows.
        if found and found[0][1] >= ALIKE_ELSEWHERE:
            place = start + found[0][2]
        place = min(place + 1, len(old) - 1)


def words_of(text: str) -> list[str]:
    return TOKEN.findall(fold(text))[:MOST_WORDS]
