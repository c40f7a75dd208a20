"""A passage as the document's page shows it, with all that stands in it and beside it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from annotation.counts.document.coverage import Coverage
from annotation.counts.document.pieces import Piece, TextMark, draw_piece, find_pieces
from annotation.counts.questions.raising import RaisedQuestion
from annotation.documents.models import Section, StoredPassage
from annotation.documents.passages.display import ScopedSection
from annotation.labelling.queries import LabelledRow
from annotation.review.functions.models import Evidence, Function
from extraction.formats import PassageKind
from extraction.records import MAX_TEXT_LENGTH, Span
from extraction.text.width import display_width

DEEPEST_INDENT = 4
KINDS_WITH_CELLS = (PassageKind.ROW, PassageKind.FORM, PassageKind.FIELDS)
WIDEST_UNBROKEN_CELL = 12


class CellLayout(NamedTuple):
    title: Piece
    cells: list[Piece]


class ShownCell(NamedTuple):
    """A cell of a row, or a field of a form."""

    label: str
    html: SafeString
    is_short: bool
    """It is not to be broken over lines."""


@dataclass
class RestingFunction:
    """A function in the margin of a passage, with each piece of its evidence there."""

    function: Function
    evidence: list[Evidence] = field(default_factory=list)

    @property
    def evidence_ids(self) -> str:
        """Detaching it from the passage detaches all of these."""
        return " ".join(str(evidence.pk) for evidence in self.evidence)

    @property
    def quoted_span(self) -> str:
        """The words of its latest evidence, which light up under the pointer, as JSON."""
        latest = self.evidence[-1]
        return "" if latest.start is None else f"[{latest.start}, {latest.end}]"


@dataclass
class ShownPassage:
    """A passage as one person sees it."""

    passage: StoredPassage
    coverage: str
    sections: list[ScopedSection] = field(default_factory=list)
    """The sections that begin with it, outermost first."""
    row: LabelledRow | None = None
    """Its labels and suggestions, if it is a requirement in scope."""
    functions: list[RestingFunction] = field(default_factory=list)
    questions: list[RaisedQuestion] = field(default_factory=list)
    """Those that are not dismissed."""
    comments: int = 0
    is_new: bool = False
    """The latest version brought its text."""

    is_table: ClassVar[bool] = False

    @property
    def is_heading(self) -> bool:
        return self.passage.kind == PassageKind.HEADING

    @property
    def groups(self) -> list[ScopedSection]:
        """The sections that begin with it and have no heading, such as a sheet's.

        One that is only this row, and is named by a cell of it, would break its table for nothing.
        """
        if self.is_heading:
            return self.sections[:-1]
        return [scoped for scoped in self.sections if not self._is_all_of(scoped.section)]

    def _is_all_of(self, section: Section) -> bool:
        cells = [text for _label, text in self.passage.parts]
        return section.first == section.last and section.title in cells

    @property
    def headed_section(self) -> ScopedSection | None:
        """The section whose heading it is."""
        return self.sections[-1] if self.is_heading and self.sections else None

    @property
    def depth(self) -> int:
        """How deep a heading stands in the outline, or how far another passage is indented."""
        if self.headed_section:
            return self.headed_section.style
        return min(self.passage.level, DEEPEST_INDENT)

    @property
    def heading_level(self) -> int:
        """For screen readers. The document's name is at level 1."""
        return self.depth + 1 if self.headed_section else 2

    @property
    def key(self) -> str:
        """Its requirement's id in the document, such as FR-12."""
        return self.passage.requirement.key if self.passage.requirement else ""

    @property
    def separate_title(self) -> str:
        """Its name, unless its text has that already."""
        return "" if self.passage.name in self.passage.text else self.passage.name

    @property
    def is_labelled(self) -> bool:
        return self.row is not None and self.row.labels.done

    @property
    def scope(self) -> str:
        return "in" if self.passage.in_scope else "out"

    @property
    def other_scope(self) -> str:
        return "out" if self.passage.in_scope else "in"

    @property
    def attributes(self) -> SafeString:
        """The HTML attributes that tell the page's script about it."""
        passage = self.passage
        attributes = {
            "id": f"passage-{passage.index}",
            "tabindex": "-1",
            "data-index": passage.index,
            "data-passage": passage.pk,
            "data-coverage": self.coverage,
            "data-scope": self.scope,
            "data-citable": passage.in_scope and self.coverage != Coverage.BLIND,
        }
        if self.row:
            attributes["data-row"] = passage.requirement_id
            attributes["data-labels"] = self.row.labels.revision
            attributes["data-done"] = self.is_labelled
        return flatatt(attributes)

    @property
    def is_too_long(self) -> bool:
        """It would be a requirement, but is over the limit for one."""
        has_no_row = self.passage.kind in (PassageKind.HEADING, PassageKind.FIELDS)
        return not has_no_row and len(self.passage.text) > MAX_TEXT_LENGTH

    def has_room_for(self, function: Function) -> bool:
        """Whether its margin shows this function.

        What is not counted would push the text apart, so it is shown only where it helps.
        An unlikely transaction may be a missed one. A rejection says why a passage is uncovered.
        """
        if function.is_counted:
            return True
        if function.is_perhaps and not function.verdict:
            return not function.is_file and self.passage.in_scope
        return self.coverage != Coverage.COUNTED

    @cached_property
    def marks(self) -> list[TextMark]:
        """Its labels and suggestions, and the vague words that are clear of them, in order."""
        marks = []
        if self.row:
            marks += [TextMark(*span, "labelled") for span in self.row.labels.spans]
            marks += [TextMark(*offer.span, "suggested") for offer in self.row.offered]
        taken = [Span(mark.start, mark.end) for mark in marks]
        for question in self.questions:
            if question.span and question.is_open and question.span.is_clear_of(taken):
                marks.append(TextMark(*question.span, "vague"))
        return sorted(marks)

    @property
    def text(self) -> SafeString:
        return draw_piece(Piece(self.passage.text, 0), self.marks)

    @cached_property
    def layout(self) -> CellLayout | None:
        """Finds its title and cells in its text. None if only the plain text shows every mark."""
        passage = self.passage
        if passage.kind not in KINDS_WITH_CELLS or not passage.parts:
            return None
        texts = [text for _label, text in passage.parts]
        *cells, title = find_pieces(passage.text, [*texts, passage.name])
        drawn = cells if passage.kind == PassageKind.ROW else [title, *cells]
        for mark in self.marks:
            if not any(piece.overlaps(mark) for piece in drawn):
                return None
        is_found = any(piece.start is not None for piece in drawn)
        if is_found or passage.kind == PassageKind.FIELDS:
            return CellLayout(title, cells)
        return None

    @cached_property
    def form_title(self) -> SafeString | str:
        """The title above a form's fields, unless it would only repeat one of them."""
        if self.layout is None or self.passage.kind == PassageKind.ROW:
            return ""
        title, cells = self.layout
        is_repeated = title.start is None and any(cell.text == title.text for cell in cells)
        if not title.text or is_repeated:
            return ""
        return draw_piece(title, self.marks)

    @cached_property
    def cells(self) -> list[ShownCell]:
        if self.layout is None:
            return []
        cells = []
        for (label, _text), piece in zip(self.passage.parts, self.layout.cells, strict=True):
            is_short = display_width(piece.text) <= WIDEST_UNBROKEN_CELL
            cells.append(ShownCell(label, draw_piece(piece, self.marks), is_short))
        return cells
