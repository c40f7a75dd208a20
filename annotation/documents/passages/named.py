"""Finds the passages that hold a name.

Its callers hold the project's lock, so it reads a bounded part of a large project.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from annotation.documents.lookups import contains
from annotation.documents.models import Requirement, StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.documents.text_filters import in_id_ranges, likely_id_ranges
from annotation.projects.models import Project
from extraction.formats import PassageKind
from extraction.text import NameMatcher, name_key

# The database reads this many rows for all the names together, but no fewer than a batch for each.
ROWS_SEARCHED = 100_000
FEWEST_ROWS_FOR_A_NAME = 1000
# Headings, and other passages with a text of their own, have no filter and are read in Python.
OWN_TEXTS_READ = 5000
# A requirement may have the letters only as part of a longer word, so some more are read.
REQUIREMENTS_READ = 20


class NameInPassage(NamedTuple):
    passage: StoredPassage
    start: int


def passages_naming(project: Project, names: Collection[str]) -> dict[str, list[NameInPassage]]:
    """Gives, by name, the first passages in scope that hold it as whole words, in any case.

    Headings come first, since a section that bears a name is about it.
    """
    if not names:
        return {}
    version_ids = list(latest_versions(project).values_list("pk", flat=True))
    with_own_text = ids_by_own_text(version_ids, names)
    rows_for_each = max(ROWS_SEARCHED // len(names), FEWEST_ROWS_FOR_A_NAME)
    found = {}
    for name, ranges in likely_id_ranges(project, names, most_rows=rows_for_each).items():
        ids = [
            *with_own_text[name_key(name)][:REQUIREMENTS_READ],
            *ids_by_requirement(name, ranges),
        ]
        if ids:
            found[name] = list(places_of_name(name, ids, version_ids))
    return found


def ids_by_own_text(version_ids: list[int], names: Collection[str]) -> dict[str, list[int]]:
    """Gives, by each name's key, the ids of the passages whose own text holds it."""
    in_order = StoredPassage.objects.filter(version__in=version_ids).order_by("version", "index")
    searched = StoredPassage.objects.filter(pk__in=in_order.values("pk")[:ROWS_SEARCHED])
    texts = searched.filter(in_scope=True, own_text__isnull=False).order_by("pk")
    matcher = NameMatcher(names)
    ids = defaultdict(list)
    for pk, text in texts.values_list("pk", "own_text")[:OWN_TEXTS_READ]:
        assert text is not None
        for key in {name_key(span.of(text)) for span in matcher.find_all(text)}:
            ids[key].append(pk)
    return ids


def ids_by_requirement(name: str, ranges: list[tuple[int, int]]) -> list[int]:
    """Gives the ids of the passages of the first requirements in these ranges with its letters."""
    if not ranges:
        return []
    rows = Requirement.objects.current().filter(in_id_ranges(ranges), contains("text", name))
    first_rows = rows.order_by().values("pk")[:REQUIREMENTS_READ]
    passages = StoredPassage.objects.filter(requirement__in=first_rows)
    return list(passages.order_by().values_list("pk", flat=True))


def places_of_name(
    name: str, passage_ids: list[int], version_ids: list[int]
) -> Iterator[NameInPassage]:
    """Finds the name in those of the passages that are in scope in these versions."""
    stored = StoredPassage.objects.filter(pk__in=passage_ids, in_scope=True)
    passages = [
        passage
        for passage in stored.select_related("requirement")
        if passage.version_id in version_ids
    ]
    matcher = NameMatcher([name])
    for passage in sorted(passages, key=headings_first):
        if spans := matcher.find(passage.text):
            yield NameInPassage(passage, spans[0].start)


def headings_first(passage: StoredPassage) -> tuple[bool, int, int]:
    return passage.kind != PassageKind.HEADING, passage.version_id, passage.index
