"""Every format, one line each. A format's module is imported when it is first used."""

from collections.abc import Callable, Iterable, Mapping
from pkgutil import resolve_name
from typing import IO, NamedTuple

from extraction.formats.options import ReadOptions
from extraction.formats.rows import Opened
from extraction.formats.source import Source
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.records import Record


class Format(NamedTuple):
    title: str
    suffixes: str
    """With spaces between them. An export gets the first."""
    read: str = ""
    write: str = ""
    """Each is `module:function` within this package."""
    in_zip: str = ""
    """If it comes as a zip: a pattern for the name of a file that only this format has in it."""

    @property
    def suffix(self) -> str:
        return self.suffixes.split()[0]


FORMATS = {
    "jsonl": Format("JSONL", ".jsonl", write="jsonl.requirements:write"),
    "json": Format("JSON", ".json .jsonl .ndjson", "jsonl.requirements:read"),
    "conll": Format(
        "CoNLL (BIOES)", ".conll .bio .bioes .bmes .iob", "conll:read", "conll:write_bioes"
    ),
    "conll-bio": Format("CoNLL (BIO)", ".conll", write="conll:write_bio"),
    "doccano": Format("doccano", ".jsonl", write="jsonl.doccano:write"),
    "label-studio": Format("Label Studio", ".json", write="jsonl.label_studio:write"),
    "csv": Format(
        "CSV", ".csv .tsv .tab", "tables.requirements:read", "tables.requirements:write_csv"
    ),
    "xlsx": Format(
        "Excel",
        ".xlsx .xlsm .xls",
        "tables.requirements:read",
        "tables.requirements:write_xlsx",
        "^xl/",
    ),
    "docx": Format(
        "Word", ".docx .docm", "word.reading:read", "word.writing:write", r"^word/.*\.xml$"
    ),
    "doc": Format("Word 97–2003, WPS, RTF", ".doc .wps .rtf", "word.legacy:read"),
    "reqif": Format("ReqIF", ".reqif .reqifz", "reqif:read", in_zip=r"\.reqif$"),
    "brat": Format("brat", ".zip .ann", "brat:read", "brat:write", r"\.ann$"),
    "pdf": Format("PDF", ".pdf", "pdf.reading:read"),
    "markdown": Format("Markdown", ".md .markdown", "markdown:read"),
    "text": Format("Text", ".txt .text", "plain_text:read"),
}
READERS = {name: format for name, format in FORMATS.items() if format.read}
WRITERS = {name: format for name, format in FORMATS.items() if format.write}


def reader(format: str) -> Callable[[Source, ReadOptions], Opened]:
    return resolve_name(f"{__package__}.{_one_of(READERS, format).read}")


def write_records(records: Iterable[Record], format: str, stream: IO[bytes]) -> None:
    """Writes the same bytes for the same records, and leaves the stream open."""
    resolve_name(f"{__package__}.{_one_of(WRITERS, format).write}")(records, stream)


def _one_of(formats: Mapping[str, Format], name: str) -> Format:
    if name not in formats:
        message = _("There is no format “%(name)s”. Choose one of: %(formats)s.")
        raise InputError(message % {"name": name, "formats": ", ".join(formats)})
    return formats[name]
