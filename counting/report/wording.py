"""Small pieces of text that several chapters need."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from counting.exact import figure, rounded
from counting.report.blocks import CellLine, Look
from counting.report.content import Report
from counting.report.record import Citation
from extraction.messages import gettext as _
from extraction.messages import gettext_noop

LONGEST_QUOTATION = 200
LONGEST_WORD = 20
NOTHING = "–"
# Those that the report uses, and that no chapter spells out where it does.
ABBREVIATIONS = {
    "DF": gettext_noop("data function, which is an ILF or an EIF"),
    "DET": gettext_noop("data element type, a field that the user knows"),
    "RET": gettext_noop("record element type, a subgroup of a data function"),
    "FTR": gettext_noop("file type referenced, a data function that a transaction reads or writes"),
}


def points(size: Fraction) -> str:
    return _("%(size)s FP") % {"size": figure(size)}


def share(part: Fraction, whole: Fraction) -> str:
    """Writes a part of a whole as a percentage."""
    return f"{rounded(100 * part / whole, 1)}%" if whole else NOTHING


def listed(names: Iterable[str]) -> str:
    return _(", ").join(names)


def some_of(names: Sequence[str], most: int) -> str:
    """Lists `most` names at most, and says how many more there are."""
    if len(names) <= most:
        return listed(names)
    first = listed(names[:most])
    return _("%(names)s and %(number)s more") % {"names": first, "number": len(names) - most}


def titled(label: str, text: str) -> str:
    """Gives "Label: text", or nothing if there is no text."""
    if not text:
        return ""
    return _("%(label)s: %(text)s") % {"label": label, "text": text}


def quoted(text: str) -> str:
    """Puts a text in quotation marks. A long one is cut short, between words if it can be."""
    words = " ".join(text.split())
    if len(words) <= LONGEST_QUOTATION:
        return f"“{words}”"
    space = words.find(" ", LONGEST_QUOTATION - LONGEST_WORD, LONGEST_QUOTATION)
    end = space if space > 0 else LONGEST_QUOTATION
    return f"“{words[:end]}…”"


def cited(report: Report, citation: Citation | None) -> list[CellLine]:
    """Gives a citation as two lines of a cell: its place, and its words."""
    if citation is None:
        return []
    place = CellLine(report.place(citation), passage=citation.passage)
    return [place, CellLine(quoted(citation.quotation), Look.QUIET)]
