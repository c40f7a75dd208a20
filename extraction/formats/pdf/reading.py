"""PDF files that hold text."""

import logging
import re
import zlib
from functools import lru_cache
from io import BytesIO

import pdfplumber
from pdfminer.pdfdocument import PDFEncryptionError

from extraction.formats import limits
from extraction.formats.document import open_document
from extraction.formats.options import Problem, ReadOptions
from extraction.formats.pdf.flow import at_page, flow
from extraction.formats.pdf.pages import pieces_on
from extraction.formats.pdf.pieces import Piece
from extraction.formats.rows import Opened, in_words
from extraction.formats.source import Source, damaged, protected
from extraction.messages import InputError
from extraction.messages import gettext as _

logging.getLogger("pdfminer").setLevel(logging.ERROR)  # It remarks on harmless flaws in fonts.


def read(source: Source, options: ReadOptions) -> Opened:
    pieces, unread = _parse(source.path.read_bytes())
    if not pieces:
        raise InputError(
            _(
                "This PDF has no text that can be read; it may be a scan. Use its Word original, or run OCR on it first."
            )
        )
    message = _("This page has no text that can be read; it may be a scan or a picture.")
    return open_document(
        flow(pieces),
        options,
        tuple(Problem(in_words(at_page(number)), message) for number in unread),
    )


@lru_cache(
    maxsize=1
)  # An import reads its file again after the preview, and after each change of sections.
def _parse(data: bytes) -> tuple[list[Piece], list[int]]:
    """The pieces, and the numbers of the pages that could not be read."""
    _check_streams(data)
    pieces: list[Piece] = []
    unread: list[int] = []
    try:
        with pdfplumber.open(BytesIO(data)) as pdf:
            if len(pdf.pages) > limits.MAX_PAGES:
                message = _("This PDF has more than %(limit)s pages, which is the limit. Split it.")
                raise InputError(message % {"limit": f"{limits.MAX_PAGES:,}"})
            for page in pdf.pages:
                if (found := pieces_on(page)) is None:
                    unread.append(page.page_number)
                pieces += found or ()
    except InputError:
        raise
    except Exception as error:  # The parser answers a broken file with errors of every kind.
        is_protected = any(isinstance(cause, PDFEncryptionError) for cause in (error, *error.args))
        raise (protected() if is_protected else damaged()) from None
    return pieces, unread


def _check_streams(data: bytes) -> None:
    """The parser unpacks streams with no limit. Pictures are never unpacked, so they do not count."""
    total, view = 0, memoryview(data)
    for match in re.finditer(rb"(?<!end)stream\r?\n", data):
        if b"/Image" in data[max(match.start() - 400, 0) : match.start()].rpartition(b"obj")[2]:
            continue
        unpacker, size = zlib.decompressobj(), 0
        try:
            for start in range(match.end(), len(data), 16_384):
                size += len(unpacker.decompress(view[start : start + 16_384]))
                limits.check_size(size, limits.MAX_WHOLE_SIZE)
                if unpacker.eof:
                    break
        except zlib.error:
            pass  # Not packed, or not in this way.
        limits.check_size(total := total + size, limits.MAX_UNPACKED_SIZE)
