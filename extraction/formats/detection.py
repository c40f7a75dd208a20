"""Which format a file is in."""

import codecs
import re

from extraction.formats import conll
from extraction.formats.compound_files import compound_file
from extraction.formats.headers import is_known_header
from extraction.formats.registry import READERS
from extraction.formats.source import OLE, ZIP, Source, protected
from extraction.formats.tables.delimited import ONE_COLUMN, find_delimiter
from extraction.formats.word.web_pages import is_web_page
from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _

_SAVE_AS_DOCX = gettext_noop(
    "DEX does not read this kind of document. Open it in the program that made it, "
    "save it as .docx and use that."
)
_UNKNOWN = gettext_noop(
    "DEX does not read this kind of file. Save it as docx, xlsx, CSV, PDF or text and use that."
)


def detect_format(source: Source, encoding: str | None = None) -> str:
    """Names a file's format. Its content counts before its name: people rename files."""
    if source.head.startswith(ZIP):
        return _archive_format(source)
    if source.head.startswith(OLE):
        return _old_office_format(source)
    if source.head.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if source.head.startswith(b"{\\rtf"):
        return "doc"
    named = _format_by_suffix(source.suffix)
    if named == "doc" and is_web_page(source):
        return named
    if named not in (None, "text", "doc"):
        return named
    start = source.first_text
    if start.startswith(b"<") and b"<REQ-IF" in start:
        return "reqif"
    is_utf16 = source.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    is_binary = not is_utf16 and sum(byte < 8 for byte in start) > len(start) / 200
    if is_binary or start.lower().startswith((b"<?xml", b"<!doctype", b"<html")):
        raise _unknown(source)
    return _text_format(source, encoding)


def _format_by_suffix(suffix: str) -> str | None:
    for format, known in READERS.items():
        if suffix in known.suffixes.split():
            return format
    return None


def _archive_format(source: Source) -> str:
    with source.archive() as archive:
        names = [name.lower() for name in archive.namelist()]
    for format, known in READERS.items():
        if known.in_zip and any(re.search(known.in_zip, name) for name in names):
            return format
    raise _unknown(source)


def _old_office_format(source: Source) -> str:
    with compound_file(source) as file:
        streams = {path[0].lower() for path in file.listdir()}
    if "encryptedpackage" in streams:
        raise protected()
    if "worddocument" in streams:
        return "doc"
    if streams & {"workbook", "book"}:
        return "xlsx"
    raise _unknown(source)


def _unknown(source: Source) -> InputError:
    is_document = source.suffix in (".odt", ".doc", ".wps")
    return InputError(_(_SAVE_AS_DOCX) if is_document else _(_UNKNOWN))


def _text_format(source: Source, encoding: str | None = None) -> str:
    """Tells the format of a file whose name says only that it is text."""
    if source.suffix == ".txt" and source.path.with_suffix(".ann").is_file():
        return "brat"
    with source.text(source.encoding(encoding)) as file:
        lines = file.read(20_000).splitlines(keepends=True)
    start = "".join(lines[:5]).lstrip()
    if re.match(r'\{\s*"|\[\s*[{"]', start):
        return "json"
    if conll.looks_like(lines):
        return "conll"
    if sum(bool(re.match(r"#{1,6} \S", line)) for line in lines) > 1:
        return "markdown"
    delimiter = find_delimiter(lines)
    if delimiter != ONE_COLUMN:
        first_rows = [line.split(delimiter) for line in lines[:5] if delimiter in line]
        known = max((sum(map(is_known_header, cells)) for cells in first_rows), default=0)
        if known > 1 or (known and delimiter == "\t"):
            return "csv"
    return "text"
