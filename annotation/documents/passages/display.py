"""A document as its page shows it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.db.models import Count, QuerySet

from annotation.documents.models import Import, Section, StoredPassage
from extraction.formats import PassageKind, Place
from extraction.formats.rows import in_words
from extraction.records import MAX_TEXT_LENGTH

PASSAGES_PER_PAGE = 100
LONGEST_OUTLINE = 300
DEEPEST_STYLE = 4


@dataclass(frozen=True)
class Entry:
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
        return self.out_of_scope > self.section.last - self.section.first

    @property
    def offset(self) -> int:
        """Where the page that it begins on begins."""
        return self.section.first - self.section.first % PASSAGES_PER_PAGE

    @property
    def style(self) -> int:
        return min(self.section.depth, DEEPEST_STYLE)


@dataclass(frozen=True)
class Block:
    """A passage, after the sections that begin with it."""

    sections: list[Entry]
    passage: StoredPassage

    @property
    def is_heading(self) -> bool:
        return self.passage.kind == PassageKind.HEADING

    @property
    def shows_parts(self) -> bool:
        is_table = self.passage.kind in (PassageKind.FORM, PassageKind.FIELDS)
        return is_table and bool(self.passage.parts)

    @property
    def is_too_long(self) -> bool:
        """It would be a requirement, but is over the limit for one."""
        has_no_row = self.passage.kind in (PassageKind.HEADING, PassageKind.FIELDS)
        return not has_no_row and len(self.passage.text) > MAX_TEXT_LENGTH

    @property
    def place(self) -> str:
        row = self.passage.requirement
        return in_words(Place(**self.passage.place)) or (row.place if row else "")


def outline_of(version: Import, sections: Iterable[Section]) -> list[Entry]:
    out = list(version.passages.filter(in_scope=False).values_list("index", "left_with"))
    indexes = [index for index, _number in out]
    left_with = {number for _index, number in out}
    entries = []
    for section in sections:
        own = indexes[bisect_left(indexes, section.first) : bisect_right(indexes, section.last)]
        entries.append(Entry(section, own, section.number in left_with))
    return entries


def main_sections(version: Import, offset: int) -> QuerySet[Section]:
    """The levels of the outline that fit beside the text. Of a longer first level, what follows."""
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


def as_blocks(version: Import, passages: Sequence[StoredPassage]) -> list[Block]:
    if not passages:
        return []
    sections = version.sections.filter(first__range=(passages[0].index, passages[-1].index))
    beginning = defaultdict(list)
    for entry in outline_of(version, sections):
        beginning[entry.section.first].append(entry)
    return [Block(beginning[passage.index], passage) for passage in passages]
