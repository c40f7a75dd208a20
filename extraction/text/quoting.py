"""Cuts a long text down to a quotation."""

from extraction.records import Span

LONGEST_QUOTATION = 280
# A text with no space this near to a cut, such as Chinese, is cut where it stands.
_LONGEST_WORD = 30


def quotation_round(text: str, offset: int) -> Span:
    """Finds as much of the text as stands round the offset, in whole words."""
    latest = max(0, len(text) - LONGEST_QUOTATION)
    start = min(latest, max(0, offset - LONGEST_QUOTATION // 2))
    end = min(len(text), start + LONGEST_QUOTATION)
    if start > 0:
        space = text.find(" ", start - 1, min(offset, start + _LONGEST_WORD))
        if space >= 0:
            start = space + 1
    if end < len(text):
        space = text.rfind(" ", end - _LONGEST_WORD, end + 1)
        if space >= 0:
            end = space
    return Span(start, end)
