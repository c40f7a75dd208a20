"""PDF files that hold text."""

import json
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from io import BytesIO
from typing import Any

from extraction.formats import limits
from extraction.formats.document import Block, open_document
from extraction.formats.options import Problem, ReadOptions
from extraction.formats.passages import Place
from extraction.formats.pdf.columns import in_reading_order
from extraction.formats.pdf.diagrams import find_labels
from extraction.formats.pdf.flow import flow
from extraction.formats.pdf.lines import drawn_bullets
from extraction.formats.pdf.pieces import Box, DrawnPath, PdfPage, PdfWord, Piece
from extraction.formats.pdf.ruled import find_tables
from extraction.formats.pdf.spelling import UNKNOWN_GLYPH, plain
from extraction.formats.pdf.unruled import mark_rules
from extraction.formats.programs import run_limited
from extraction.formats.rows import Opened, in_words
from extraction.formats.source import Source, damaged, protected
from extraction.messages import InputError
from extraction.messages import gettext as _

_FEWEST_CHARACTERS = 20
"""A page with a picture and fewer than these is taken for a scan."""


def read(source: Source, options: ReadOptions) -> Opened:
    blocks, unread = read_blocks(source)
    if not blocks:
        raise InputError(
            _(
                "This PDF has no text that can be read; it may be a scan. "
                "Use its Word original, or run OCR on it first."
            )
        )
    message = _("This page has no text that can be read; it may be a scan or a picture.")
    problems = tuple(Problem(in_words(Place(page=number)), message) for number in unread)
    return open_document(blocks, options, problems)


def read_blocks(source: Source) -> tuple[list[Block], list[int]]:
    """Gives the document, and the numbers of the pages that could not be read."""
    pages = []
    unread = []
    for number, content in enumerate(_contents(source), 1):
        words = _words(content)
        text = "".join(word.text for word in words)
        # Such a page is set in a font that does not say which characters it draws.
        is_garbled = len(UNKNOWN_GLYPH.findall(text)) > 3 + len(text) / 8
        if is_garbled or (content["has_picture"] and len(text) < _FEWEST_CHARACTERS):
            unread.append(number)
        if not is_garbled:
            page = PdfPage(number, content["width"], content["height"])
            pages.append(_pieces(words, _paths(content), page))
    return flow(pages), unread


def _contents(source: Source) -> Iterator[dict[str, Any]]:
    program = find_spec(f"{__package__}.pdfium")
    assert program and program.origin
    arguments = [str(source.path), str(limits.MAX_PAGES), str(limits.MAX_UNPACKED_SIZE)]
    result = run_limited([sys.executable, "-P", program.origin, *arguments])
    if result.returncode:
        raise _refusal(result.stdout.splitlines()[-1:])
    return map(json.loads, BytesIO(result.stdout))


def _refusal(last_line: list[bytes]) -> InputError:
    if last_line == [b"protected"]:
        return protected()
    if last_line == [b"too long"]:
        message = _("This PDF has more than %(limit)s pages, which is the limit. Split it.")
        return InputError(message % {"limit": f"{limits.MAX_PAGES:,}"})
    if last_line == [b"too large"]:
        return limits.too_large(limits.MAX_UNPACKED_SIZE)
    return damaged()


def _words(content: dict[str, Any]) -> list[PdfWord]:
    words = []
    for text, *measures in content["words"]:
        if text := plain(text).strip():
            words.append(PdfWord(text, *measures))
    return words


def _paths(content: dict[str, Any]) -> list[DrawnPath]:
    paths = []
    for corners, is_stroked, is_curved in content["paths"]:
        xs, ys = zip(*corners, strict=True)
        box = Box(min(xs), min(ys), max(xs), max(ys))
        paths.append(DrawnPath(list(zip(xs, ys, strict=True)), is_stroked, is_curved, box))
    return paths


def _pieces(words: list[PdfWord], paths: list[DrawnPath], page: PdfPage) -> list[Piece]:
    tables, words = find_tables(words + drawn_bullets(paths, words), paths, page)
    labels, words = find_labels(words, paths, page)
    pieces = in_reading_order(words, [*tables, *labels], page)
    mark_rules(pieces, paths)
    return pieces
