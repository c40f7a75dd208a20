"""Which format a file is in."""

import codecs
import re

from extraction.formats import conll
from extraction.formats.headers import is_known_header
from extraction.formats.registry import READERS
from extraction.formats.source import OLE, ZIP, Source, protected
from extraction.formats.tables.delimited import ONE_COLUMN, find_delimiter
from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _

_SAVE_AS_DOCX = gettext_noop(
    "DEX does not read Word 97–2003 (.doc), WPS, RTF or OpenDocument text. Open the file in Word or WPS, "
    "save it as .docx and use that."
)
_UNKNOWN = gettext_noop(
    "DEX does not read this kind of file. Save it as docx, xlsx, CSV, PDF or text and use that."
)


def detect_format(source: Source, encoding: str | None = None) -> str:
    """Trusts the content before the name: people rename files."""
    if source.head.startswith(ZIP):
        return _archive_format(source)
    if source.head.startswith(OLE):
        return _old_office_format(source)
    if source.head.lstrip().startswith(b"%PDF-"):
        return "pdf"
    if source.head.startswith(b"{\\rtf") or source.suffix in (".doc", ".wps"):
        raise InputError(_(_SAVE_AS_DOCX))
    named = next(
        (format for format, known in READERS.items() if source.suffix in known.suffixes.split()),
        None,
    )
    if named not in (None, "text"):
        return named
    start = source.head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if start.startswith(b"<") and b"<REQ-IF" in start:
        return "reqif"
    is_utf16 = source.head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    is_binary = not is_utf16 and sum(byte < 8 for byte in start) > len(start) / 200
    if is_binary or start.lower().startswith((b"<?xml", b"<!doctype", b"<html")):
        raise InputError(_(_UNKNOWN))
    return _text_format(source, encoding)


def _archive_format(source: Source) -> str:
    with source.archive() as archive:
        names = [name.lower() for name in archive.namelist()]
    for format, known in READERS.items():
        if known.in_zip and any(re.search(known.in_zip, name) for name in names):
            return format
    raise InputError(_(_SAVE_AS_DOCX) if source.suffix == ".odt" else _(_UNKNOWN))


def _old_office_format(source: Source) -> str:
    """The container names its streams in UTF-16."""
    data = source.path.read_bytes()
    if "EncryptedPackage\0".encode("utf-16-le") in data:
        raise protected()
    if "WordDocument\0".encode("utf-16-le") in data or "Workbook\0".encode("utf-16-le") not in data:
        raise InputError(_(_SAVE_AS_DOCX))
    return "xlsx"


def _text_format(source: Source, encoding: str | None = None) -> str:
    """What a file is whose name says only that it is text."""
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
        known = max(
            (
                sum(map(is_known_header, line.split(delimiter)))
                for line in lines[:5]
                if delimiter in line
            ),
            default=0,
        )
        if known > 1 or (known and delimiter == "\t"):
            return "csv"
    return "text"
