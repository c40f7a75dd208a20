"""Collects a document's passages in order, each under the headings that are open at the time."""

from dataclasses import dataclass, replace

from extraction.formats.document.asides import names_a_diagram
from extraction.formats.document.blocks import Paragraph, without_colon
from extraction.formats.document.headings import is_above
from extraction.formats.document.names import name_in, names_data
from extraction.formats.document.sections import PlacedItem
from extraction.formats.ids import bare_number, split_id
from extraction.formats.passages import Passage, PassageKind, Place
from extraction.formats.rows import PATH_SEPARATOR, Row, Setting, in_words


@dataclass(slots=True)
class _Section:
    heading: Paragraph
    title: str
    position: int
    """Of its heading among the passages."""
    is_covered: bool = False
    """Whether something under it carries its title into the records, or says that it is void."""
    has_named_a_form: bool = False


class OutlineBuilder:
    def __init__(self) -> None:
        self._found: list[PlacedItem] = []
        self._sections: list[_Section] = []
        self._number = ""
        self.path: tuple[str, ...] = ()

    def open(self, heading: Paragraph) -> None:
        """Adds the heading, after closing the sections that it ends."""
        while self._sections and not self.holds(heading):
            self._close()
        title = " ".join(without_colon(heading.numbered_text).split())
        above = tuple(section.title for section in self._sections)
        self._sections.append(_Section(heading, title, len(self._found)))
        self.path = (*above, title)
        numbers = [section.heading.number for section in self._sections if section.heading.number]
        self._number = bare_number(numbers[-1]) if numbers else ""
        place = self._numbered(heading.place)
        in_scope = heading.aside is None
        passage = Passage(
            PassageKind.HEADING, title, place, above, len(self.path), in_scope=in_scope
        )
        self._found.append(PlacedItem(passage, self.path))

    def finish(self) -> list[PlacedItem]:
        while self._sections:
            self._close()
        return self._found

    def holds(self, heading: Paragraph) -> bool:
        """Says whether the heading would stand within the innermost section."""
        return bool(self._sections) and is_above(self._sections[-1].heading, heading)

    def add_row(self, row: Row, setting: Setting, modules: tuple[str, ...] = ()) -> None:
        """Adds a row to the open section.

        `setting` has the headings below the outline's, and `modules` those fit for a module.
        """
        kind, place, inner, level, name, parts = setting
        row.setting = Setting(kind, self._numbered(place), self.path + inner, level, name, parts)
        row.module = PATH_SEPARATOR.join(self.path + modules)
        self._found.append(PlacedItem(row, self.path))
        if row.in_scope:
            self.cover()

    def add_passage(self, passage: Passage) -> None:
        """Adds a field table or a table's group row, neither of which is a requirement."""
        headings = self.path + passage.headings
        level = len(headings) + 1 if passage.level else 0
        place = self._numbered(passage.place)
        placed = replace(passage, place=place, headings=headings, level=level)
        self._found.append(PlacedItem(placed, self.path))
        if self.is_about_data:
            self.cover()

    def cover(self) -> None:
        """Notes that the innermost heading needs no record of its own."""
        if self._sections:
            self._sections[-1].is_covered = True

    @property
    def is_about_data(self) -> bool:
        return any(map(names_data, self.path))

    def name(self) -> str:
        """Gives the name in the nearest heading that has one."""
        names = (name_in(section.heading.text) for section in reversed(self._sections))
        return next(filter(None, names), "")

    def name_for_form(self) -> str:
        """Gives the heading's name to the first form under it, and none to later ones."""
        if not self._sections or self._sections[-1].has_named_a_form:
            return ""
        self._sections[-1].has_named_a_form = True
        return self.name()

    def _numbered(self, place: Place) -> Place:
        return place._replace(section=self._number) if self._number else place

    def _close(self) -> None:
        """Ends the innermost section. A heading with nothing under it becomes a requirement.

        It may be all that the document says about a function.
        """
        section = self._sections.pop()
        heading, path = self._found[section.position]
        if section.heading.aside or not isinstance(heading, Passage):
            return
        self.cover()
        if section.is_covered or names_a_diagram(section.title):
            return
        row = Row(
            text=heading.text,
            place=in_words(heading.place),
            id=split_id(section.heading.text)[0],
            module=PATH_SEPARATOR.join(heading.headings),
            setting=Setting(heading.kind, heading.place, heading.headings, heading.level),
        )
        self._found[section.position] = PlacedItem(row, path)
