"""Tells a search which requirements cannot hold a word, so that it need not read them.

Each batch of requirements has a Bloom filter of their texts and keys.
"""

from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter
from typing import Any

from django.db.models import Q

from annotation.documents.models import Import, TextFilter
from annotation.prepared import Given, PreparedQuery
from annotation.projects.models import Project

# With more batches than this left, a search finds a page of rows soon enough by reading in order.
MOST_BATCHES_TO_NAME = 25
# SQLite refuses a condition with many more parts.
MOST_RANGES = 200
FILTERS_AT_ONCE = 16

NEXT_FILTERS = PreparedQuery(
    TextFilter.objects.filter(project=Given("project"), pk__gt=Given("after"))
    .order_by("pk")
    .values_list("pk", "first_id", "last_id", "bits", named=True)[:FILTERS_AT_ONCE]
)


def filter_bits(texts: Iterable[str]) -> bytes:
    from annotation.documents import bloom  # An idle process does without numpy.

    return bloom.build(texts)


def store_filter(version: Import, row_ids: Collection[int], bits: bytes) -> None:
    """Stores the filter of some rows. Every text and key that a row is given must be in one."""
    if row_ids:
        TextFilter.objects.create(
            project_id=version.project_id,
            version=version,
            first_id=min(row_ids),
            last_id=max(row_ids),
            bits=bits,
        )


def id_ranges_to_search(project: Project, word: str) -> list[tuple[int, int]] | None:
    """Gives the first and last id of each batch that may hold the word. None means all rows."""
    from annotation.documents import bloom

    hashes = bloom.hashes_of_runs(word).tolist()
    ranges = []
    rules_some_out = False
    for stored in filters_of(project):
        if bloom.may_hold(stored.bits, hashes):
            ranges.append((stored.first_id, stored.last_id))
        else:
            rules_some_out = True
        if len(ranges) > MOST_BATCHES_TO_NAME:
            return None
    return ranges if rules_some_out else None


def likely_id_ranges(
    project: Project, phrases: Iterable[str], *, most_rows: int
) -> dict[str, list[tuple[int, int]]]:
    """Gives for each phrase the first batches that may hold all its words, up to so many rows."""
    from annotation.documents import bloom

    filters = sorted(filters_of(project), key=attrgetter("first_id"))
    by_phrase = {}
    for phrase in phrases:
        hashes = []
        for word in phrase.split():
            hashes += bloom.hashes_of_runs(word).tolist()
        ranges = []
        rows_left = most_rows
        for _pk, first, last, bits in filters:
            if rows_left <= 0:
                break
            if bloom.may_hold(bits, hashes):
                ranges.append((first, min(last, first + rows_left - 1)))
                rows_left -= last - first + 1
        by_phrase[phrase] = ranges[:MOST_RANGES]
    return by_phrase


def filters_of(project: Project) -> Iterator[Any]:
    """Reads a few at a time, since the search for a common word gives up after the first ones."""
    filters = NEXT_FILTERS.all(project=project.pk, after=0)
    yield from filters
    while len(filters) == FILTERS_AT_ONCE:
        filters = NEXT_FILTERS.all(project=project.pk, after=filters[-1].pk)
        yield from filters


def in_id_ranges(ranges: Iterable[tuple[int, int]]) -> Q:
    return Q(*(Q(pk__range=ids) for ids in ranges), _connector=Q.OR)
