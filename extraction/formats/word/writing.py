"""Writes requirements as a Word document with their DFs highlighted."""

from collections.abc import Iterable
from typing import IO

from extraction.formats.word.output import Emphasis, TextRun, WordFile
from extraction.messages import gettext as _
from extraction.records import Record


def write(records: Iterable[Record], stream: IO[bytes]) -> None:
    file = WordFile()
    plain = file.style("Normal", 11, before=8)
    heading = file.style("Heading 1", 14, is_bold=True, before=18)
    note = file.style("DEX Note", 8.5, colour="595959", before=1)
    last_title = ""
    for record in records:
        title = " / ".join(filter(None, [record.project, record.module]))
        if title != last_title:
            file.paragraph(heading, title or _("Other requirements"))
            last_title = title
        file.append(file.new_paragraph(plain, _runs(record)))
        if notes := _notes(record):
            file.paragraph(note, " · ".join(notes))
    file.save(stream)


def _runs(record: Record) -> list[TextRun]:
    """Gives the requirement's id in bold, then its text with each DF highlighted."""
    runs = [(f"{record.id}  ", Emphasis.BOLD)] if record.id else []
    position = 0
    for start, end in record.spans or ():
        runs.append((record.text[position:start], Emphasis.NONE))
        runs.append((record.text[start:end], Emphasis.HIGHLIGHT))
        position = end
    runs.append((record.text[position:], Emphasis.NONE))
    return runs


def _notes(record: Record) -> list[str]:
    columns = [f"{name}: {text}" for name, text in record.columns.items()]
    if record.spans is None:
        return [_("Not labelled yet"), *columns]
    return columns if record.spans else [_("No DF"), *columns]
