"""Every format, one line each. A format's module is imported when it is first used."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import IO, Any, NamedTuple

from extraction.formats.options import ReadOptions
from extraction.formats.rows import Opened
from extraction.formats.source import OLE, ZIP, Source, protected
from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _
from extraction.records import Record


class Reader(NamedTuple):
    suffixes: tuple[str, ...]
    function: str


class Writer(NamedTuple):
    title: str
    suffix: str
    media_type: str
    function: str


READERS = {
    "text": Reader((".txt", ".text"), "plain_text.read"),
    "markdown": Reader((".md", ".markdown"), "markdown.read"),
    "docx": Reader((".docx", ".docm"), "word.read"),
    "pdf": Reader((".pdf",), "pdf.read"),
    "csv": Reader((".csv", ".tsv", ".tab"), "spreadsheet.read"),
    "xlsx": Reader((".xlsx", ".xlsm", ".xls"), "spreadsheet.read"),
    "json": Reader((".jsonl", ".json", ".ndjson"), "jsonl.read"),
    "reqif": Reader((".reqif", ".reqifz"), "reqif.read"),
    "brat": Reader((".ann", ".zip"), "brat.read"),
    "conll": Reader((".conll", ".bio", ".bioes", ".bmes", ".iob"), "conll.read"),
}

_OFFICE = "application/vnd.openxmlformats-officedocument."
WRITERS = {
    "jsonl": Writer("JSONL", ".jsonl", "application/x-ndjson", "jsonl.write"),
    "conll": Writer("CoNLL (BIOES)", ".conll", "text/plain; charset=utf-8", "conll.write_bioes"),
    "conll-bio": Writer("CoNLL (BIO)", ".conll", "text/plain; charset=utf-8", "conll.write_bio"),
    "doccano": Writer("doccano", ".jsonl", "application/x-ndjson", "doccano.write"),
    "label-studio": Writer("Label Studio", ".json", "application/json", "label_studio.write"),
    "brat": Writer("brat", ".zip", "application/zip", "brat.write"),
    "csv": Writer("CSV", ".csv", "text/csv; charset=utf-8", "spreadsheet.write_csv"),
    "xlsx": Writer("Excel", ".xlsx", _OFFICE + "spreadsheetml.sheet", "spreadsheet.write_xlsx"),
    "docx": Writer("Word", ".docx", _OFFICE + "wordprocessingml.document", "word_export.write"),
}

_SAVE_AS_DOCX = gettext_noop(
    "DEX does not read Word 97–2003 (.doc), WPS, RTF or OpenDocument text. Open the file in Word or WPS, "
    "save it as .docx and use that."
)
_UNKNOWN = gettext_noop("DEX does not read this kind of file. Save it as docx, xlsx, CSV, PDF or text and use that.")


def _load(function: str) -> Any:
    module, name = function.split(".")
    return getattr(import_module(f"{__package__}.{module}"), name)


def reader(format: str) -> Callable[[Source, ReadOptions], Opened]:
    if format not in READERS:
        raise _no_such_format(format, READERS)
    return _load(READERS[format].function)


def write_records(records: Iterable[Record], format: str, stream: IO[bytes]) -> None:
    """Writes the same bytes for the same records, and leaves the stream open."""
    if format not in WRITERS:
        raise _no_such_format(format, WRITERS)
    _load(WRITERS[format].function)(records, stream)


def _no_such_format(format: str, known: Iterable[str]) -> InputError:
    message = _("There is no format “%(name)s”. Choose one of: %(formats)s.")
    return InputError(message % {"name": format, "formats": ", ".join(known)})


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
    named = next((format for format, known in READERS.items() if source.suffix in known.suffixes), None)
    if named not in (None, "text"):
        return named
    start = source.head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if start.startswith(b"<") and b"<REQ-IF" in start:
        return "reqif"
    if sum(byte < 8 for byte in start) > len(start) / 200 or start.lower().startswith(
        (b"<?xml", b"<!doctype", b"<html")
    ):
        raise InputError(_(_UNKNOWN))
    return _load("plain_text.real_format")(source, encoding)


def _archive_format(source: Source) -> str:
    with source.archive() as archive:
        names = [name.lower() for name in archive.namelist()]
    for format, start, end in [
        ("docx", "word/", ".xml"),
        ("xlsx", "xl/", ".xml"),
        ("reqif", "", ".reqif"),
        ("brat", "", ".ann"),
    ]:
        if any(name.startswith(start) and name.endswith(end) for name in names):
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
