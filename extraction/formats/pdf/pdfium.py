"""A program that prints the words and the drawn paths of a PDF, as one JSON line for each page.

PDFium is native code that is not thread-safe, so it runs in a process of its own. This file
imports nothing from DEX, which keeps its start short. Positions are in points from the top left
corner of the page, turned so that most of its text is upright.
"""

import ctypes
import json
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2_raw as raw

_UNKNOWN_GLYPHS = 0x100000
"""A glyph with no text is given as this private code point plus its code in the font."""

_MOST_SEGMENTS = 20_000
_BOLD_FONT = re.compile(rb"(?i)bold|black|heavy|demi|-medi\b|cmbx|sfbx|simhei")
_OUTLINED = (raw.FPDF_TEXTRENDERMODE_FILL_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP)
_HYPHEN_AT_LINE_END = 2

Matrix = tuple[float, float, float, float, float, float]
Box = tuple[float, float, float, float]


class _TextStyle(NamedTuple):
    size: float
    is_bold: bool
    turns: int | None
    """The direction of the text, in quarter turns. None for a slant, as of a watermark."""


@dataclass(slots=True)
class _RawWord:
    """Its position is measured along and across its own direction."""

    text: str
    left: float
    right: float
    baseline: float
    style: _TextStyle
    is_spaced: bool = False
    """Whether the file has a space after it."""


def print_pages(path: str, most_pages: int, most_bytes: int) -> str | None:
    """Prints each page, or returns why it cannot."""
    # With no folders of fonts it starts sooner, and reads a file alike on every machine.
    no_folders = (ctypes.POINTER(ctypes.c_char) * 1)()
    raw.FPDF_InitLibraryWithConfig(raw.FPDF_LIBRARY_CONFIG(version=2, m_pUserFontPaths=no_folders))
    document = raw.FPDF_LoadDocument(path.encode(errors="surrogateescape"), None)
    if not document:
        is_locked = raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        return "protected" if is_locked else "damaged"
    count = raw.FPDF_GetPageCount(document)
    if count > most_pages:
        return "too long"
    printed = 0
    for index in range(count):
        page = raw.FPDF_LoadPage(document, index)
        if not page:
            return "damaged"
        line = json.dumps(_content(page), separators=(",", ":"))
        raw.FPDF_ClosePage(page)
        printed += len(line)
        if printed > most_bytes:
            return "too large"
        print(line)
    return None


def _content(page: Any) -> dict[str, Any]:
    text = _PageText(page)
    words = text.words()
    directions: Counter[int] = Counter()
    for word in words:
        directions[word.style.turns or 0] += len(word.text)
    turns = max(directions, key=directions.__getitem__, default=0)
    edges = raw.FS_RECTF()
    raw.FPDF_GetPageBoundingBox(page, edges)
    left, top, right, bottom = _turned_box(
        (edges.left, edges.bottom, edges.right, edges.top), turns
    )

    drawing = _Drawing(set(text.styles))
    drawing.add_page(page, _upright(turns, left, top))
    placed = []
    for word in _with_sideways_lines_whole(words, turns):
        x0, y0, x1, y1 = _box_of(word, turns)
        box = (x0 - left, y0 - top, x1 - left, y1 - top)
        is_bold = word.style.is_bold or drawing.overprints(box)
        rounded = [round(edge, 1) for edge in box]
        placed.append([word.text, *rounded, word.style.size, is_bold, word.is_spaced])
    return {
        "width": right - left,
        "height": bottom - top,
        "words": placed,
        "paths": drawing.paths,
        "has_picture": drawing.has_picture,
    }


def _turned(x: float, y: float, turns: int) -> tuple[float, float]:
    """Gives a point as a reader of text in that direction sees it. y grows downwards."""
    if turns == 0:
        return x, -y
    return ((y, x), (-x, y), (-y, -x))[turns - 1]


def _turned_box(box: Box, turns: int) -> Box:
    x0, y0 = _turned(box[0], box[1], turns)
    x1, y1 = _turned(box[2], box[3], turns)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _upright(turns: int, left: float, top: float) -> Matrix:
    return (*_turned(1, 0, turns), *_turned(0, 1, turns), -left, -top)


def _box_of(word: _RawWord, turns: int) -> Box:
    """Its height comes from the size, because fonts state their own heights so unevenly."""
    size = word.style.size
    box = (word.left, word.baseline - 0.8 * size, word.right, word.baseline + 0.2 * size)
    if word.style.turns == turns:
        return box
    on_page = _turned_box(box, word.style.turns or 0)  # Each of these turns undoes itself.
    return _turned_box(on_page, turns)


def _with_sideways_lines_whole(words: list[_RawWord], turns: int) -> list[_RawWord]:
    """Makes one word of a line that runs in another direction than the page's text."""
    joined: list[_RawWord] = []
    for word in words:
        if word.style.turns != turns and joined:
            last = joined[-1]
            is_in_line = last.style == word.style and abs(last.baseline - word.baseline) < 1
            if is_in_line and -1 < word.left - last.right < word.style.size:
                last.text += f" {word.text}"
                last.right = word.right
                continue
        joined.append(word)
    return joined


def _address(handle: Any) -> bytes:
    return bytes(handle)


class _PageText:
    """The characters of a page."""

    def __init__(self, page: Any) -> None:
        self._page = raw.FPDFText_LoadPage(page)
        self.styles: dict[bytes, _TextStyle] = {}
        """By the address of the text object."""
        self._bold_fonts: dict[bytes, bool] = {}

    def words(self) -> list[_RawWord]:
        words: list[_RawWord] = []
        word = None
        box = raw.FS_RECTF()
        x = ctypes.c_double()
        y = ctypes.c_double()
        for index in range(raw.FPDFText_CountChars(self._page)):
            character = self._character(index)
            if character.isspace():
                if word and not raw.FPDFText_IsGenerated(self._page, index):
                    word.is_spaced = True
                    self._style(index, box)
                word = None
                continue
            raw.FPDFText_GetLooseCharBox(self._page, index, box)
            style = self._style(index, box)
            if style.turns is None:
                continue
            raw.FPDFText_GetCharOrigin(self._page, index, x, y)
            left, baseline = _turned(x.value, y.value, style.turns)
            right = (box.right, box.top, -box.left, -box.bottom)[style.turns]
            if word and _runs_on(word, style, left, baseline):
                word.text += character
                word.right = right
            else:
                word = _RawWord(character, left, right, baseline, style)
                words.append(word)
        raw.FPDFText_ClosePage(self._page)
        return words

    def _character(self, index: int) -> str:
        code = raw.FPDFText_GetUnicode(self._page, index)
        if 32 <= code < 127:  # Fonts with no map of their own mostly follow ASCII.
            return chr(code)
        if code == _HYPHEN_AT_LINE_END and raw.FPDFText_IsHyphen(self._page, index):
            return "-"
        if code in (0, 0xFFFD) or raw.FPDFText_HasUnicodeMapError(self._page, index):
            return chr(_UNKNOWN_GLYPHS + (code & 0xFFFF))
        return chr(min(code, sys.maxunicode))

    def _style(self, index: int, box: Any) -> _TextStyle:
        item = raw.FPDFText_GetTextObject(self._page, index)
        address = _address(item)
        if address in self.styles:
            return self.styles[address]
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._page, index, matrix)
        size = abs(raw.FPDFText_GetFontSize(self._page, index)) * math.hypot(matrix.c, matrix.d)
        if size < 2 and box.top - box.bottom > 2 * size:  # A bitmap font states no true size.
            size = 10
        angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        turns = round(angle) % 4 if abs(angle - round(angle)) < 0.07 else None
        self.styles[address] = _TextStyle(max(round(size, 1), 0.1), self._is_bold(item), turns)
        return self.styles[address]

    def _is_bold(self, item: Any) -> bool:
        font = raw.FPDFTextObj_GetFont(item)
        address = _address(font)
        if address not in self._bold_fonts:
            name = ctypes.create_string_buffer(256)
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
            self._bold_fonts[address] = _BOLD_FONT.search(name.value) is not None
        # Word outlines the characters of a font that has no bold, such as SimSun.
        return self._bold_fonts[address] or raw.FPDFTextObj_GetTextRenderMode(item) in _OUTLINED


def _runs_on(word: _RawWord, style: _TextStyle, left: float, baseline: float) -> bool:
    return (
        word.style == style
        and word.left - 0.1 <= left < word.right + 0.15 * style.size
        and abs(baseline - word.baseline) < 0.3 * style.size
    )


def _applied(matrix: Matrix, x: float, y: float) -> tuple[float, float]:
    a, b, c, d, e, f = matrix
    return a * x + c * y + e, b * x + d * y + f


def _placement(item: Any, outer: Matrix) -> Matrix:
    """Gives the matrix that places an object on the page, within what `outer` places."""
    inner = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, inner)
    linear = (*outer[:4], 0, 0)
    return (
        *_applied(linear, inner.a, inner.b),
        *_applied(linear, inner.c, inner.d),
        *_applied(outer, inner.e, inner.f),
    )


class _Drawing:
    """What a page shows besides its characters."""

    def __init__(self, read_text: set[bytes]) -> None:
        self.paths: list[tuple[list[tuple[float, float]], bool, bool]] = []
        """The corners of each, whether it is stroked and whether it is curved."""
        self.has_picture = False
        self._read_text = read_text
        self._overprinted: list[Box] = []
        self._segments = 0

    def add_page(self, page: Any, matrix: Matrix) -> None:
        for index in range(raw.FPDFPage_CountObjects(page)):
            self._add(raw.FPDFPage_GetObject(page, index), matrix)

    def overprints(self, box: Box) -> bool:
        x = (box[0] + box[2]) / 2
        y = (box[1] + box[3]) / 2
        return any(x0 < x < x1 and y0 < y < y1 for x0, y0, x1, y1 in self._overprinted)

    def _add(self, item: Any, matrix: Matrix) -> None:
        if _address(item) in self._read_text:
            return
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            self._add_path(item, _placement(item, matrix))
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            self._add_overprint(item, matrix)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            self.has_picture = True
        elif kind == raw.FPDF_PAGEOBJ_FORM:
            inner = _placement(item, matrix)
            for index in range(raw.FPDFFormObj_CountObjects(item)):
                self._add(raw.FPDFFormObj_GetObject(item, index), inner)

    def _add_overprint(self, item: Any, matrix: Matrix) -> None:
        """Notes text that is printed a second time to make it bold, which PDFium leaves out."""
        left, bottom, right, top = (ctypes.c_float() for _edge in range(4))
        raw.FPDFPageObj_GetBounds(item, left, bottom, right, top)
        x0, y0 = _applied(matrix, left.value, top.value)
        x1, y1 = _applied(matrix, right.value, bottom.value)
        if abs(y1 - y0) > 1 and len(self._overprinted) < 200:
            self._overprinted.append((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))

    def _add_path(self, item: Any, matrix: Matrix) -> None:
        self._segments += raw.FPDFPath_CountSegments(item)
        if self._segments > _MOST_SEGMENTS:
            return
        is_filled = ctypes.c_int()
        is_stroked = ctypes.c_int()
        raw.FPDFPath_GetDrawMode(item, is_filled, is_stroked)
        if is_filled or is_stroked:
            for corners, is_curved in _parts(item, matrix):
                self.paths.append((corners, bool(is_stroked), is_curved))


def _parts(path: Any, matrix: Matrix) -> Iterator[tuple[list[tuple[float, float]], bool]]:
    """Yields the corners of each unbroken part of the path, and whether it is curved."""
    corners: list[tuple[float, float]] = []
    is_curved = False
    x = ctypes.c_float()
    y = ctypes.c_float()
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO:
            if len(corners) > 1:
                yield corners, is_curved
            corners = []
            is_curved = False
        is_curved |= kind == raw.FPDF_SEGMENT_BEZIERTO
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        across, down = _applied(matrix, x.value, y.value)
        corners.append((round(across, 1), round(down, 1)))
    if len(corners) > 1:
        yield corners, is_curved


if __name__ == "__main__":
    if refusal := print_pages(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])):
        print(refusal)
        sys.exit(1)
