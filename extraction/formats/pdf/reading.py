"""PDF files that hold text: their lines and ruled tables, page by page."""

import logging
import math
import re
import unicodedata
import zlib
from collections import Counter
from typing import Any

from extraction.formats import limits
from extraction.formats.document import open_document
from extraction.formats.options import Problem, ReadOptions
from extraction.formats.pdf.flow import at_page, flow
from extraction.formats.pdf.pieces import Piece, cell_text
from extraction.formats.rows import Opened
from extraction.formats.source import Source, damaged, protected
from extraction.messages import InputError
from extraction.messages import gettext as _

# Ligatures, and the radicals that some fonts put in the place of the characters that look the same.
_LOOK_ALIKES = re.compile("[\u2f00-\u2fdf\uf900-\ufb06]")
_MAX_RULES = 3000
"""A page with more lines than this is a drawing, and looking for its tables would take minutes."""

logging.getLogger("pdfminer").setLevel(logging.ERROR)  # It remarks on harmless flaws in fonts.


def read(source: Source, options: ReadOptions) -> Opened:
    import pdfplumber
    from pdfminer.pdfdocument import PDFEncryptionError

    _check_streams(source.path.read_bytes())
    pieces: list[Piece] = []
    unread: list[int] = []
    try:
        with pdfplumber.open(source.path) as pdf:
            if len(pdf.pages) > limits.MAX_PAGES:
                message = _("This PDF has more than %(limit)s pages, which is the limit. Split it.")
                raise InputError(message % {"limit": f"{limits.MAX_PAGES:,}"})
            for page in pdf.pages:
                found = _pieces(page)
                text = "".join(piece.text for piece in found)
                if (len(text) < 20 and page.images) or text.count("(cid:") > len(text) / 30:
                    unread.append(page.page_number)
                else:
                    pieces += found
                page.close()
    except InputError:
        raise
    except Exception as error:  # The parser answers a broken file with errors of every kind.
        is_protected = any(isinstance(cause, PDFEncryptionError) for cause in (error, *error.args))
        raise (protected() if is_protected else damaged()) from None
    if not pieces:
        raise InputError(
            _("This PDF has no text that can be read; it may be a scan. Use its Word original, or run OCR on it first.")
        )
    message = _("This page has no text that can be read; it may be a scan or a picture.")
    return open_document(flow(pieces), options, tuple(Problem(at_page(number), message) for number in unread))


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


def _pieces(page: Any) -> list[Piece]:
    from pdfminer.pdftypes import stream_value

    limits.check_size(sum(len(stream_value(part).get_data()) for part in page.page_obj.contents), limits.MAX_PAGE_SIZE)
    # Watermarks lie at a slant.
    upright = page.filter(lambda item: item["object_type"] != "char" or not _is_slanted(item["matrix"]))
    tables = (
        [table for table in upright.find_tables() if len(table.columns) > 1] if len(page.edges) < _MAX_RULES else []
    )
    place = {"page": page.page_number, "page_width": page.width, "page_height": page.height}
    pieces = []
    for table in tables:
        rows = [[cell_text(_plain(cell or "")) for cell in row] for row in table.extract()]
        left, top, right, bottom = table.bbox
        pieces.append(Piece(" ".join(map(" ".join, rows)), left, top, right, bottom, rows=rows, **place))

    def is_outside(item: dict[str, Any]) -> bool:
        x, y = (item["x0"] + item["x1"]) / 2, (item["top"] + item["bottom"]) / 2
        return not any(table.left <= x <= table.right and table.top <= y <= table.bottom for table in pieces)

    for line in upright.filter(is_outside).extract_text_lines(x_tolerance_ratio=0.15):
        size = Counter(round(char["size"], 1) for char in line["chars"]).most_common(1)[0][0]
        is_bold = all("bold" in str(char["fontname"]).lower() for char in line["chars"] if char["text"].isalnum())
        box = line["x0"], line["top"], line["x1"], line["bottom"]
        pieces.append(
            Piece(
                _plain(line["text"]),
                *box,
                size=size,
                is_bold=is_bold,
                stretches=_stretches(line["chars"], size),
                **place,
            )
        )
    return sorted((piece for piece in pieces if piece.text.strip()), key=lambda piece: piece.top)


def _stretches(chars: list[dict[str, Any]], size: float) -> list[tuple[float, str]]:
    stretches: list[tuple[float, str]] = []
    right = -math.inf
    for char in chars:
        gap, right = (char["x0"] - right) / (size or 1), char["x1"]
        left, text = (char["x0"], "") if gap > 0.7 else stretches.pop()
        stretches.append((left, text + (" " if text and gap > 0.15 else "") + char["text"]))
    return [(left, _plain(text)) for left, text in stretches]


def _is_slanted(matrix: tuple[float, ...]) -> bool:
    along, across = abs(matrix[0]), abs(matrix[1])
    return min(along, across) > 0.1 * max(along, across)


def _plain(text: str) -> str:
    text = re.sub(r"(?m)^\(cid:\d+\) ", "• ", text).encode(errors="replace").decode()
    return _LOOK_ALIKES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text).replace("\0", "")
