"""Works on a list group by group, and gives the results back in the list's order."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from extraction.progress import Progress, part, silent
from extraction.records import Record

T = TypeVar("T")


def by_group(
    keys: Iterable[str],
    work: Callable[[str, list[int], Progress], Iterable[T]],
    progress: Progress = silent,
) -> list[T]:
    """Calls `work` once for each key, with that key's places and its share of the progress."""
    groups = defaultdict(list)
    for place, key in enumerate(keys):
        groups[key].append(place)
    results: dict[int, T] = {}
    total = sum(map(len, groups.values()))
    for key, places in groups.items():
        share = part(progress, len(results) / total, (len(results) + len(places)) / total)
        results.update(zip(places, work(key, places, share), strict=True))
    return [results[place] for place in range(total)]


def each_project(
    records: Sequence[Record],
    work: Callable[[list[str], Progress], Iterable[T]],
    progress: Progress = silent,
) -> list[T]:
    """Calls `work` on the texts of each project in turn, and gives a result for each record."""

    def work_on(_project: str, places: list[int], share: Progress) -> Iterable[T]:
        return work([records[place].text for place in places], share)

    return by_group((record.project for record in records), work_on, progress)
