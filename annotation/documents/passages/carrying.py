"""Carries the experts' scope marks from one version of a document to another."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from annotation.batches import update_column, update_columns
from annotation.documents.models import Import, Section, StoredPassage

# Sections are matched without their numbers, since inserting one renumbers all that follow.
NUMBER = re.compile(
    r"^(?:第.{1,4}[章节]|[(（]?(?:\d+|[一二三四五六七八九十]+)[\s.．、)）]+|\d+)+\s*"
)


class ScopeMark(NamedTuple):
    """The scope of one passage."""

    pk: int
    index_in_version: int
    in_scope: bool
    read_in_scope: bool
    left_with: int | None

    @property
    def is_experts(self) -> bool:
        """Whether an expert has set it."""
        return self.in_scope != self.read_in_scope or self.left_with is not None


def carry_marks(source: Import, target: Import, successors: Mapping[int, int]) -> None:
    """Gives `target` the marks of `source`. `successors` has the target's id for each changed row.

    A passage that both have keeps its own mark. One that only the target has takes its section's.
    """
    if not (has_marks(source) or has_marks(target)):
        return
    section_numbers = carry_section_marks(source, target)
    marked_sections = marked_section_by_index(target)
    earlier = marks_by_identity(source, successors)
    carried: dict[int, tuple[bool, int | None]] = {}
    for identity, mark in marks_by_identity(target, {}).items():
        twin = earlier.get(identity)
        section = marked_sections.get(mark.index_in_version)
        if twin:
            if twin.is_experts or mark.is_experts:
                carried[mark.pk] = (twin.in_scope, section_numbers.get(twin.left_with))
        elif section and section.mark != mark.in_scope:
            carried[mark.pk] = (True, None) if section.mark else (False, section.number)
    with transaction.atomic():
        update_columns(StoredPassage, ["in_scope", "left_with"], carried)


def has_marks(version: Import) -> bool:
    """Whether an expert has changed the scope of anything in the version."""
    if version.sections.filter(mark__isnull=False).exists():
        return True
    return version.passages.exclude(in_scope=F("read_in_scope")).exists()


def marks_by_identity(version: Import, successors: Mapping[int, int]) -> dict[Hashable, ScopeMark]:
    """The scope of each passage, under a key that is the same in another version.

    A requirement goes by its id. Any other passage goes by its text and how often that has come.
    """
    marks: dict[Hashable, ScopeMark] = {}
    seen: Counter[str] = Counter()
    columns = ["requirement", "own_text", "pk", "index", "in_scope", "read_in_scope", "left_with"]
    for row_id, text, *mark in version.passages.values_list(*columns).iterator():
        if row_id:
            marks[successors.get(row_id, row_id)] = ScopeMark(*mark)
        else:
            seen[text] += 1
            marks[text, seen[text]] = ScopeMark(*mark)
    return marks


def sections_by_path(version: Import) -> Iterator[tuple[Hashable, Section]]:
    """Gives each section with a key: the titles down to it, and how often those have come."""
    titles: list[str] = []
    seen: Counter[tuple[str, ...]] = Counter()
    for section in version.sections.all():
        titles[section.depth - 1 :] = [NUMBER.sub("", section.title) or section.title]
        path = tuple(titles)
        seen[path] += 1
        yield (path, seen[path]), section


def carry_section_marks(source: Import, target: Import) -> dict[int | None, int]:
    """Carries the sections' marks. Returns the target's number for each section that both have."""
    earlier = dict(sections_by_path(source))
    numbers: dict[int | None, int] = {}
    marks = {}
    for path, section in sections_by_path(target):
        if twin := earlier.get(path):
            numbers[twin.number] = section.number
            if twin.mark != section.mark:
                marks[section.pk] = twin.mark
    with transaction.atomic():
        update_column(Section, "mark", marks)
    return numbers


def marked_section_by_index(version: Import) -> dict[int, Section]:
    """The innermost marked section around each passage that has one."""
    around = {}
    for section in version.sections.filter(mark__isnull=False):
        around.update(dict.fromkeys(range(section.first, section.last + 1), section))
    return around
