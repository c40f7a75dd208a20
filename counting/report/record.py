"""What a signature keeps beside the count, so that its report never changes.

These are stored by `counting.stored`: a field may be added, with a default, but never renamed.
"""

from dataclasses import dataclass, field

from counting.audit import ClaimLine
from counting.checks.findings import Reason
from counting.doubts import Doubt
from counting.functions import Kind
from extraction.messages import gettext as _
from extraction.messages import gettext_noop

SCOPE_NOTES = {
    "purpose": gettext_noop("Purpose"),
    "scope": gettext_noop("Scope"),
    "boundary": gettext_noop("Boundary"),
    "outside_systems": gettext_noop("Outside systems"),
}
"""What a documented count must state."""
PEOPLE_NOTES = {"client": gettext_noop("Client"), "reviewer": gettext_noop("Reviewer")}
NOTES = {**PEOPLE_NOTES, **SCOPE_NOTES, "assumptions": gettext_noop("Assumptions")}
"""All that an analyst writes for the report, by its key."""


@dataclass(frozen=True, slots=True)
class Citation:
    """Some words of a document, and where they stand. What does not apply is empty or None."""

    quotation: str
    document: str = ""
    key: str = ""  # the id that the document gives the requirement
    section: str = ""  # its number and title
    page: int | None = None
    sheet: str = ""
    row: int | None = None
    line: int | None = None
    index: int | None = None  # its place among the passages, from 0
    passage: int | None = field(default=None, compare=False)  # the caller's own key
    # It is of a row that was merged into the function. Counts from before release 0.4 do not say.
    came_by_merge: bool = field(default=False, compare=False)

    @property
    def place(self) -> str:
        """Says where a reader finds it: "FR-12 · 3.2 Orders · page 14"."""
        parts = filter(None, [self.key, self.section, self._page_row_or_line])
        return " · ".join(parts) or self._passage_number

    @property
    def brief_place(self) -> str:
        return self.key or self._page_row_or_line or self.section or self._passage_number

    @property
    def _page_row_or_line(self) -> str:
        if self.page:
            return _("page %(number)s") % {"number": self.page}
        if self.row:
            where = _("row %(number)s") % {"number": self.row}
            return f"{self.sheet} {where}" if self.sheet else where
        if self.line:
            return _("line %(number)s") % {"number": self.line}
        return ""

    @property
    def _passage_number(self) -> str:
        if self.index is None:
            return ""
        return _("passage %(number)s") % {"number": self.index + 1}


@dataclass(frozen=True, slots=True)
class Grounds:
    """Why one function is counted, and what its size is made of."""

    citations: tuple[Citation, ...] = ()  # the best first
    note: str = ""  # the expert's, given with the verdict
    dets: tuple[str, ...] = ()
    subgroups: tuple[str, ...] = ()
    writes: tuple[str, ...] = ()  # those of its `uses` that it maintains


@dataclass(frozen=True, slots=True)
class Rejection:
    """Something that was proposed or claimed, and is not counted."""

    name: str
    kind: Kind
    reason: Reason
    note: str = ""
    part_of: str = ""  # the function that it repeats or belongs to
    citation: Citation | None = None


@dataclass(frozen=True, slots=True)
class MergedItem:
    """Something that was proposed or claimed, and is the same function as another."""

    name: str
    kind: Kind
    into: str  # the name of that other
    is_misnamed: bool = False
    note: str = ""
    citation: Citation | None = None


@dataclass(frozen=True, slots=True)
class RecordedQuestion:
    """Something in the documents that cannot be counted as it is written."""

    text: str  # with a doubt, only the words in question, so that it reads in either language
    citation: Citation | None = None
    doubt: Doubt | None = None
    answer: str = ""  # it is open while it has none

    @property
    def wording(self) -> str:
        return self.doubt.about(self.text) if self.doubt else self.text


@dataclass(frozen=True, slots=True)
class SourceDocument:
    name: str
    version: int
    date: str  # of that version's import
    passages: int = 0
    passages_left_out: int = 0
    left_out: tuple[str, ...] = ()  # the titles of whole sections that are out of scope


@dataclass(frozen=True, slots=True)
class CountRecord:
    """The documents, grounds, rejections, merges, questions and claim behind one count."""

    project: str = ""
    application: str = ""
    analyst: str = field(default="", compare=False)
    documents: tuple[SourceDocument, ...] = ()
    grounds: tuple[Grounds, ...] = ()  # one for each function of the count, or none at all
    rejections: tuple[Rejection, ...] = ()
    questions: tuple[RecordedQuestion, ...] = ()
    claim: tuple[ClaimLine, ...] = ()
    merges: tuple[MergedItem, ...] | None = None  # None in a count from before release 0.4
