"""Takes out the headers, footers and page numbers."""

import re
from collections import Counter, defaultdict

from extraction.formats.document.blocks import is_sentence
from extraction.formats.ids import split_id, split_number
from extraction.formats.pdf.pieces import PdfLine, Piece

_PAGE_NUMBER = re.compile(
    r"[-–— ]*((page |第 ?)?\d+( ?(of|/) ?\d+| ?页([ /，,]*共 ?\d+ ?页)?)?|[ivx]{1,5})[-–— ]*",
    re.IGNORECASE,
)
_MARGIN = 0.1
_WIDE_MARGIN = 0.2
"""Shares of the page's height. In the wide margin, a header must also stand apart from the text."""
_SAME_HEIGHT = 3
_LARGEST_HEADER = 12
_LONGEST_HEADER = 300
_LEAST_GAP = 1.2  # Between a header and the text, in heights of the header's type.
_MOST_PAGES = 0.6  # Of those that have anything at that height.
_SHORT_DOCUMENT = 7  # With fewer pages than this, two are enough to show a header.


def without_running_heads(pages: list[list[Piece]]) -> list[Piece]:
    """Joins the pages, without what they mostly repeat near an edge and at one height."""
    candidates = []
    for pieces in pages:
        candidates += _near_edges(pieces)
    running: set[int] = set()
    for band in _bands(candidates):
        running.update(map(id, _running_in(band, len(pages))))
    for piece in candidates:
        if _distance_to_edge(piece) < _MARGIN and _PAGE_NUMBER.fullmatch(piece.text):
            running.add(id(piece))
    kept = []
    for pieces in pages:
        kept += [piece for piece in pieces if id(piece) not in running]
    return kept


def _distance_to_edge(piece: Piece) -> float:
    share = piece.box.centre[1] / (piece.page.height or 1)
    return min(share, 1 - share)


def _near_edges(pieces: list[Piece]) -> list[Piece]:
    near = [piece for piece in pieces if _distance_to_edge(piece) < _MARGIN]
    inner = [piece for piece in pieces if _distance_to_edge(piece) >= _MARGIN]
    from_top = sorted(inner, key=lambda piece: piece.box.top)
    return near + _standing_apart(from_top) + _standing_apart(from_top[::-1])


def _standing_apart(pieces: list[Piece]) -> list[Piece]:
    """Gives the first line, or those side by side with it, if a gap parts them from the text."""
    first = pieces[0] if pieces else None
    if not isinstance(first, PdfLine) or _distance_to_edge(first) >= _WIDE_MARGIN:
        return []
    level = [piece for piece in pieces if abs(piece.box.top - first.box.top) < _SAME_HEIGHT]
    if len(level) == len(pieces):
        return []
    following = pieces[len(level)]
    across_page = first.box._replace(left=0, right=first.page.width)
    is_heading = first.size > _LARGEST_HEADER
    if is_heading or across_page.touches(following.box, _LEAST_GAP * first.size):
        return []
    return level


def _bands(pieces: list[Piece]) -> list[list[Piece]]:
    """Groups the pieces by their height from the nearer edge, whatever the size of their page."""
    bands: dict[float, list[Piece]] = defaultdict(list)
    start = None
    for piece in sorted(pieces, key=_offset):
        if start is None or _offset(piece) - start > _SAME_HEIGHT:
            start = _offset(piece)
        bands[start].append(piece)
    return list(bands.values())


def _offset(piece: Piece) -> float:
    """Gives a piece's height from the top or, as a negative number, from the bottom."""
    is_low = piece.box.top > piece.page.height / 2
    return piece.box.top - piece.page.height if is_low else piece.box.top


def _running_in(band: list[Piece], page_count: int) -> list[Piece]:
    """Gives the pieces at one height that are headers or footers, if most pages repeat there."""
    by_piece = [_wordings(piece) for piece in band]
    counts: Counter[str] = Counter()
    for wordings in by_piece:
        counts.update(wordings)
    repeating = set()
    for piece, wordings in zip(band, by_piece, strict=True):
        if any(counts[wording] > 1 for wording in wordings):
            repeating.add(piece.page)
    pages = {piece.page for piece in band}
    fewest = 2 if page_count < _SHORT_DOCUMENT else 3
    if len(repeating) < fewest or len(repeating) <= _MOST_PAGES * len(pages):
        return []
    return [piece for piece in band if piece.page in repeating]


def _wordings(piece: Piece) -> set[str]:
    """Gives the text, and the text with each of its numbers taken as the page's number."""
    text = piece.text
    wordings = {text}
    is_numbered = split_id(text)[0] or split_number(text)[0]
    if is_numbered or is_sentence(text) or len(text) > _LONGEST_HEADER:
        return wordings
    for number in re.finditer(r"\d{1,5}", text):
        offset = int(number[0]) - piece.page.number
        wordings.add(f"{text[: number.start()]}<{offset}>{text[number.end() :]}")
    # Beside the page's number, a header may name the chapter.
    if isinstance(piece, PdfLine) and re.fullmatch(r"\d{1,5}", piece.stretches[-1].text):
        wordings.add(f"<{int(piece.stretches[-1].text) - piece.page.number}>")
    return wordings
