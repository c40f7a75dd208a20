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
MATCHES_PER_ROW = 5


class Unmatched(NamedTuple):
    """A row that the other version does not have as it is."""

    id: int
    key: str
    follows: int | None
    """The id of the last unchanged row before it."""
    text: str = ""


class AlikePair(NamedTuple):
    """Two rows that may be one. Pairs sort with the likest first, and then the nearest."""

    unlikeness: float
    distance: int
    new_id: int
    old_id: int


def pair_alike(old: Sequence[Unmatched], new: Sequence[Unmatched]) -> dict[int, int]:
    """Maps new rows to old ones, by id. No old row is given twice."""
    old_ids: dict[int, int] = {}
    taken = set()
    for pair in sorted(alike_pairs(old, new)):
        if pair.new_id not in old_ids and pair.old_id not in taken:
            old_ids[pair.new_id] = pair.old_id
            taken.add(pair.old_id)
    return old_ids


def alike_pairs(old: Sequence[Unmatched], new: Sequence[Unmatched]) -> Iterator[AlikePair]:
    """Yields the pairs that are alike enough, going through both versions side by side."""
    old_words = [words_of(row.text) for row in old]
    reach = len(old) if len(old) * len(new) <= MOST_PAIRS else NEAR
    first_after: dict[int | None, int] = {}
    for index, row in enumerate(old):
        first_after.setdefault(row.follows, index)

    # Where in `old` the new row's twin is expected.
    place = 0
    for row in new:
        place = first_after.pop(row.follows, place)
        start = max(place - reach, 0)
        matches = process.extract(
            words_of(row.text),
            old_words[start : place + reach + 1],
            scorer=Indel.normalized_similarity,
            score_cutoff=ALIKE_IN_PLACE,
            limit=MATCHES_PER_ROW,
        )
        for _words, likeness, offset in matches:
            twin = old[start + offset]
            is_alike = twin.follows == row.follows or likeness >= ALIKE_ELSEWHERE
            have_different_ids = row.key and twin.key
            if is_alike and not have_different_ids:
                yield AlikePair(1 - likeness, abs(start + offset - place), row.id, twin.id)
        if matches:
            # Following the best match keeps the place through a long run of edited rows.
            _words, best_likeness, best_offset = matches[0]
            if best_likeness >= ALIKE_ELSEWHERE:
                place = start + best_offset
        place = min(place + 1, len(old) - 1)


def words_of(text: str) -> list[str]:
    return TOKEN.findall(fold(text))[:MOST_WORDS]
