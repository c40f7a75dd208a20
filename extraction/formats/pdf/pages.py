"""The lines and ruled tables on one page, in reading order."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from unicodedata import normalize

from pdfminer.layout import LTChar, LTItem
from pdfminer.pdftypes import stream_value
from pdfplumber.page import Page

from extraction.formats import limits
from extraction.formats.pdf.columns import has_two_columns, in_reading_order
from extraction.formats.pdf.pieces import Piece, Stretch, cell_text
from extraction.text.folding import normalise

# Ligatures, and the radicals that some fonts put in the place of the characters that look the same.
_LOOK_ALIKES = re.compile("[\u2e80-\u2fdf\uf900-\ufb06]")
_MAX_RULES = 3000
"""A page with more lines than this is a drawing, and looking for its tables would take minutes."""


class _LeanPage(Page):
    def process_object(self, obj: LTItem) -> dict[str, Any]:
        """Leaves out each character's colours, which take pdfplumber as long as parsing the page."""
        if not isinstance(obj, LTChar):
            return super().process_object(obj)
        left, top = self.mediabox[0] + obj.x0, self.mediabox[1] + self.height - obj.y1
        return {
            **{
                name: getattr(obj, name)
                for name in ("matrix", "fontname", "upright", "size", "width", "height")
            },
            **{
                "x0": left,
                "x1": left + obj.width,
                "top": top,
                "doctop": top,
                "bottom": top + obj.height,
            },
            **{"object_type": "char", "text": obj.get_text()},
        }


def pieces_on(original: Page) -> list[Piece] | None:
    """None for a scan, or for text in a font that does not say which characters it draws."""
    parts = original.page_obj.contents
    limits.check_size(
        sum(len(stream_value(part).get_data()) for part in parts), limits.MAX_PAGE_SIZE
    )
    page = _LeanPage(original.pdf, original.page_obj, original.page_number)
    # Watermarks lie at a slant.
    upright = page.filter(
        lambda item: item["object_type"] != "char" or not _is_slanted(item["matrix"])
    )
    tables = list(_tables(upright)) if len(page.edges) < _MAX_RULES else []
    pieces, middle = tables + _lines(_without(upright, tables)), (page.bbox[0] + page.bbox[2]) / 2
    if has_two_columns(pieces, middle):
        taken = [piece for piece in pieces if piece.rows is not None or piece.crosses(middle)]
        rest = _without(upright, taken)
        left, right = (
            rest.filter(lambda item: item["x0"] < middle),
            rest.filter(lambda item: item["x0"] >= middle),
        )
        pieces = in_reading_order(taken + _lines(left) + _lines(right), middle)
    else:
        pieces.sort(key=lambda piece: piece.top)
    text = "".join(piece.text for piece in pieces)
    is_unread = (len(text) < 20 and page.images) or text.count("(cid:") > len(text) / 30
    page.close()
    return None if is_unread else pieces


def _place(page: Page) -> dict[str, Any]:
    return {"page": page.page_number, "page_width": page.width, "page_height": page.height}


def _tables(page: Page) -> Iterator[Piece]:
    for table in (table for table in page.find_tables() if len(table.columns) > 1):
        rows = [[cell_text(_plain(cell or "")) for cell in row] for row in table.extract()]
        if (text := " ".join(map(" ".join, rows))).strip():
            yield Piece(text, *table.bbox, rows=rows, **_place(page))


def _without(page: Page, pieces: list[Piece]) -> Page:
    def is_outside(item: dict[str, Any]) -> bool:
        x, y = (item["x0"] + item["x1"]) / 2, (item["top"] + item["bottom"]) / 2
        return not any(
            piece.left <= x <= piece.right and piece.top <= y <= piece.bottom for piece in pieces
        )

    return page.filter(is_outside) if pieces else page


def _lines(page: Page) -> list[Piece]:
    lines = []
    for line in page.extract_text_lines(x_tolerance_ratio=0.15):
        chars, box = line["chars"], (line["x0"], line["top"], line["x1"], line["bottom"])
        size = Counter(round(char["size"], 1) for char in chars).most_common(1)[0][0]
        is_bold = all(
            "bold" in str(char["fontname"]).lower() for char in chars if char["text"].isalnum()
        )
        text, parts = _plain(line["text"]), _stretches(chars, size)
        lines.append(Piece(text, *box, **_place(page), size=size, is_bold=is_bold, stretches=parts))
    return [line for line in lines if line.text.strip()]


def _stretches(chars: list[dict[str, Any]], size: float) -> list[Stretch]:
    stretches: list[tuple[float, float, str]] = []
    right = -math.inf
    for char in chars:
        gap, right = (char["x0"] - right) / (size or 1), char["x1"]
        left, _right, text = (char["x0"], right, "") if gap > 0.7 else stretches.pop()
        stretches.append((left, right, text + (" " if text and gap > 0.15 else "") + char["text"]))
    return [Stretch(left, right, _plain(text)) for left, right, text in stretches]


def _is_slanted(matrix: tuple[float, ...]) -> bool:
    along, across = abs(matrix[0]), abs(matrix[1])
    return min(along, across) > 0.1 * max(along, across)


def _plain(text: str) -> str:
    text = re.sub(r"(?m)^\(cid:\d+\) ", "• ", text).encode(errors="replace").decode()
    return _LOOK_ALIKES.sub(lambda match: normalise(normalize("NFKC", match[0])), text).replace(
        "\0", ""
    )
