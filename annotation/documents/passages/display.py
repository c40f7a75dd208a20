"""A document's outline, with the scope of each section."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from annotation.documents.models import Import, Section
from annotation.documents.passages.queries import is_out_of_scope

LONGEST_OUTLINE = 300
DEEPEST_STYLE = 4


@dataclass(frozen=True)
class ScopedSection:
    """A section, and how much of it is in scope."""

    section: Section
    left_out: list[int]
    """The indexes of its passages that are out of scope."""
    can_come_back: bool
    """Some of its passages left when it was taken out."""

    @property
    def out_of_scope(self) -> int:
        return len(self.left_out)

    @property
    def is_out(self) -> bool:
        """Whether all its passages are out of scope."""
        return self.out_of_scope > self.section.last - self.section.first

    @property
    def style(self) -> int:
        """The level of heading that it is shown as."""
        return min(self.section.depth, DEEPEST_STYLE)


def outline_of(version: Import, sections: Iterable[Section]) -> list[ScopedSection]:
    """Gives each of the version's sections with what is out of scope in it."""
    out = list(version.passages.filter(is_out_of_scope()).values_list("index", "left_with"))
    indexes = [index for index, _number in out]
    left_with = {number for _index, number in out}
    entries = []
    for section in sections:
        start = bisect_left(indexes, section.first)
        end = bisect_right(indexes, section.last)
        entries.append(ScopedSection(section, indexes[start:end], section.number in left_with))
    return entries


def main_sections(version: Import, offset: int) -> QuerySet[Section]:
    """The sections of as many levels as fit beside the text.

    If even the first level is too long, it gives the part of it from the passage at `offset` on.
    """
    sizes = version.sections.order_by("depth").values_list("depth").annotate(Count("pk"))
    total = 0
    deepest = 0
    for depth, size in sizes:
        total += size
        if total <= LONGEST_OUTLINE:
            deepest = depth
    if deepest:
        return version.sections.filter(depth__lte=deepest)
    return version.sections.filter(depth=1, last__gte=offset)[:LONGEST_OUTLINE]
