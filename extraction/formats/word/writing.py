"""Writes requirements as a Word document with their DFs highlighted."""

from collections.abc import Iterable
from typing import IO

from docx.text.paragraph import Paragraph

from extraction.formats.word.output import WordFile, add_text, run_format
from extraction.messages import gettext as _
from extraction.records import Record

_BOLD = run_format(is_bold=True)
_HIGHLIGHTED = run_format(is_highlighted=True)


def write(records: Iterable[Record], stream: IO[bytes]) -> None:
    file = WordFile()
    plain = file.style("Normal", 11, before=8)
    heading = file.style("Heading 1", 14, is_bold=True, before=18)
    note = file.style("DEX Note", 8.5, colour="595959", before=1)
    above = ""
    for record in records:
        title = " / ".join(filter(None, [record.project, record.module]))
        if title != above:
            file.paragraph(heading, title or _("Other requirements"))
            above = title
        _write_text(file.paragraph(plain), record)
        if notes := _notes(record):
            file.paragraph(note, " · ".join(notes))
    file.save(stream)


def _write_text(paragraph: Paragraph, record: Record) -> None:
    add_text(paragraph, record.id and f"{record.id}  ", _BOLD)
    position = 0
    for span in record.spans or ():
        add_text(paragraph, record.text[position : span.start])
        add_text(paragraph, span.of(record.text), _HIGHLIGHTED)
        position = span.end
    add_text(paragraph, record.text[position:])


def _notes(record: Record) -> list[str]:
    columns = [f"{name}: {text}" for name, text in record.columns.items()]
    if record.spans is None:
        return [_("Not labelled yet"), *columns]
    return columns if record.spans else [_("No DF"), *columns]
