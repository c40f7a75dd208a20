"""Pages that are set in two columns."""

from bisect import bisect_right
from dataclasses import replace

from extraction.formats.pdf.pieces import Piece, is_header

_FEWEST_FULL_LINES = 3


def has_two_columns(pieces: list[Piece], middle: float) -> bool:
    """Running text on both sides of a middle that few lines cross. A table has shorter cells, or a header."""
    full = [
        part
        for piece in pieces
        for part in piece.stretches
        if part.right - part.left > piece.page_width / 4
    ]
    left, right = (
        sum(part.right <= middle for part in full),
        sum(part.left >= middle for part in full),
    )
    crossing = len(full) - left - right
    return (
        min(left, right) >= _FEWEST_FULL_LINES
        and crossing < left + right
        and not any(map(is_header, pieces))
    )


def in_reading_order(pieces: list[Piece], middle: float) -> list[Piece]:
    """Between the pieces that span the page: the left column, then the right one as if it stood below the left."""
    spanning = [piece for piece in pieces if piece.crosses(middle)]
    left = [piece for piece in pieces if not piece.crosses(middle) and piece.left < middle]
    right = [piece for piece in pieces if not piece.crosses(middle) and piece.left >= middle]
    margin = min(piece.left for piece in left)
    shift, width = (
        min(piece.left for piece in right) - margin,
        max(piece.right for piece in left) + margin,
    )
    columns = [
        spanning,
        [replace(piece, page_width=width) for piece in left],
        [
            replace(piece, left=piece.left - shift, right=piece.right - shift, page_width=width)
            for piece in right
        ],
    ]
    tops = sorted(piece.top for piece in spanning)
    placed = [(column, piece) for column, own in enumerate(columns) for piece in own]
    placed.sort(key=lambda each: (bisect_right(tops, each[1].top), each[0], each[1].top))
    return [piece for _column, piece in placed]
