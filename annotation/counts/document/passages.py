"""Reads one part of a document, with all that the page shows in and beside its passages."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.utils.safestring import SafeString

from annotation.counts.document.coverage import Coverage, with_coverage
from annotation.counts.document.pieces import Mark, Piece, drawn, pieces_of
from annotation.counts.document.viewer import Viewer
from annotation.counts.questions.models import QuestionOutcome
from annotation.counts.questions.raising import RaisedQuestion, questions_in
from annotation.documents.models import Import, StoredPassage
from annotation.documents.passages.display import ScopedSection, outline_of
from annotation.documents.passages.queries import earlier_versions
from annotation.labelling.queries import LabelledRow, as_rows
from annotation.projects.comments.services import list_comments
from annotation.review.functions.models import Evidence, Function
from extraction.formats import PassageKind, Place
from extraction.formats.rows import in_words
from extraction.records import MAX_TEXT_LENGTH, Span
from extraction.text.width import display_width

PASSAGES_PER_PART = 50
DEEPEST_INDENT = 4
KINDS_WITH_CELLS = (PassageKind.ROW, PassageKind.FORM, PassageKind.FIELDS)
WIDEST_UNBROKEN_CELL = 12


class Cell(NamedTuple):
    """A cell of a row, or a field of a form."""

    label: str
    html: SafeString
    is_short: bool


@dataclass
class Shown:
    """A passage as one person sees it."""

    passage: StoredPassage
    coverage: str
    sections: list[ScopedSection] = field(default_factory=list)
    """Those that begin with it."""
    row: LabelledRow | None = None
    """Its labels and suggestions, if it is a requirement in scope."""
    evidence: list[Evidence] = field(default_factory=list)
    """One for each function that rests on it."""
    questions: list[RaisedQuestion] = field(default_factory=list)
    """Those that are not dismissed."""
    comments: int = 0
    is_new: bool = False
    """The latest version brought its text."""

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
        cells = {text for _label, text in self.passage.parts}
        return [
            entry
            for entry in self.sections
            if entry.section.last > entry.section.first or entry.section.title not in cells
        ]

    @property
    def own_section(self) -> ScopedSection | None:
        return self.sections[-1] if self.is_heading and self.sections else None

    @property
    def indent(self) -> int:
        return min(self.passage.level, DEEPEST_INDENT)

    @property
    def is_too_long(self) -> bool:
        """It would be a requirement, but is over the limit for one."""
        has_no_row = self.passage.kind in (PassageKind.HEADING, PassageKind.FIELDS)
        return not has_no_row and len(self.passage.text) > MAX_TEXT_LENGTH

    @property
    def may_be_cited(self) -> bool:
        return self.passage.in_scope and self.coverage != Coverage.BLIND

    @property
    def place(self) -> str:
        row = self.passage.requirement
        return in_words(Place(**self.passage.place)) or (row.place if row else "")

    def has_room_for(self, function: Function) -> bool:
        """What is not counted would push the text apart, so it is shown only where it helps.

        An unlikely transaction may be a missed one. A rejection says why a passage is uncovered.
        """
        if function.is_counted:
            return True
        if function.is_perhaps and not function.verdict:
            return not function.is_file and self.passage.in_scope
        return self.coverage != Coverage.COUNTED

    @cached_property
    def marks(self) -> list[Mark]:
        marks = []
        if self.row:
            marks += [Mark(*span, "labelled") for span in self.row.labels.spans]
            marks += [Mark(*each.span, "suggested") for each in self.row.offered]
        taken = [Span(each.start, each.end) for each in marks]
        for question in self.questions:
            if question.span and question.is_open and question.span.is_clear_of(taken):
                marks.append(Mark(*question.span, "vague"))
        return sorted(marks)

    @property
    def text(self) -> SafeString:
        return drawn(Piece(self.passage.text, 0), self.marks)

    @cached_property
    def pieces(self) -> list[Piece]:
        """Its name and then its cells, or none if only the plain text shows every mark."""
        passage = self.passage
        if passage.kind not in KINDS_WITH_CELLS or not passage.parts:
            return []
        cells = [text for _label, text in passage.parts]
        *pieces, name = pieces_of(passage.text, [*cells, passage.name])
        pieces.insert(0, name)
        shown = pieces[1:] if passage.kind == PassageKind.ROW else pieces
        for mark in self.marks:
            if not any(piece.holds(mark) for piece in shown):
                return []
        is_found = any(piece.start is not None for piece in shown)
        return pieces if is_found or passage.kind == PassageKind.FIELDS else []

    @property
    def name(self) -> SafeString | str:
        """The title of a form, unless it would only repeat a field."""
        name, *cells = self.pieces
        is_repeated = name.start is None and any(cell.text == name.text for cell in cells)
        return drawn(name, self.marks) if name.text and not is_repeated else ""

    @cached_property
    def cells(self) -> list[Cell]:
        cells = []
        for (label, _text), piece in zip(self.passage.parts, self.pieces[1:], strict=False):
            is_short = display_width(piece.text) <= WIDEST_UNBROKEN_CELL
            cells.append(Cell(label, drawn(piece, self.marks), is_short))
        return cells


def read_part(viewer: Viewer, version: Import, number: int) -> list[Shown]:
    """It costs the same wherever the part stands, and however long the document is."""
    first = number * PASSAGES_PER_PART
    reach = (first, first + PASSAGES_PER_PART - 1)
    stored = version.passages.filter(index__range=reach).select_related("requirement__suggestions")
    by_index = {each.index: Shown(each, each.coverage) for each in with_coverage(viewer, stored)}
    for entry in outline_of(version, version.sections.filter(first__range=reach)):
        by_index[entry.section.first].sections.append(entry)
    passages = list(by_index.values())
    add_rows(viewer, version, passages)
    add_evidence(viewer, passages)
    if viewer.sees_count:
        raised = questions_in(
            viewer.project, version, with_blind=viewer.sees_blind_rows, reach=reach
        )
        for question in raised:
            if question.outcome != QuestionOutcome.DISMISSED:
                by_index[question.index].questions.append(question)
    return passages


def add_rows(viewer: Viewer, version: Import, passages: list[Shown]) -> None:
    by_row = {}
    for each in passages:
        row = each.passage.requirement
        if row and row.is_current and each.passage.own_text is None:
            by_row[row] = each
    comments = list_comments(viewer.user, viewer.project).filter(requirement__in=by_row)
    remarks = Counter(comments.values_list("requirement", flat=True))
    is_revised = earlier_versions(version).exists()
    for shown_row in as_rows(viewer.user, viewer.project, list(by_row)):
        row = shown_row.requirement
        by_row[row].row = shown_row
        by_row[row].comments = remarks[row.pk]
        by_row[row].is_new = is_revised and row.added_by_id == version.pk


def add_evidence(viewer: Viewer, passages: list[Shown]) -> None:
    by_id = {each.passage.pk: each for each in passages}
    latest = {}
    for evidence in viewer.evidence.filter(passage__in=by_id).select_related("function"):
        latest[evidence.passage_id or 0, evidence.function_id] = evidence
    for (passage_id, _function_id), evidence in latest.items():
        if by_id[passage_id].has_room_for(evidence.function):
            by_id[passage_id].evidence.append(evidence)
    for each in passages:
        each.evidence.sort(key=lambda own: (not own.function.is_counted, own.function.is_file))
