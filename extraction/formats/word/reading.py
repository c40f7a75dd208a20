"""Word documents, as they read with tracked changes accepted. Page headers and footers stay out."""

import re
import zipfile
from typing import Any

from extraction.formats.document import Block, open_document
from extraction.formats.options import ReadOptions
from extraction.formats.rows import Opened
from extraction.formats.source import Source, damaged, parse_xml, read_member
from extraction.formats.word.body import Body
from extraction.formats.word.elements import attribute
from extraction.formats.word.numbering import Numbering
from extraction.formats.word.pages import page_numbers
from extraction.formats.word.styles import StyleSheet


def read(source: Source, options: ReadOptions) -> Opened:
    return open_document(read_blocks(source), options)


def read_blocks(source: Source) -> list[Block]:
    with source.archive() as archive:
        document = _part(archive, r"word/document\d*")
        body = None if document is None else document.find("{*}body")
        if body is None:
            raise damaged()
        styles = StyleSheet(_part(archive, r"word/styles\d*"))
        numbering = Numbering(_part(archive, r"word/numbering\d*"), styles)
        notes = _notes(archive)
        pages = page_numbers(body, _part(archive, "docProps/app"))
    return list(Body(styles, numbering, notes, pages).blocks(body))


def _part(archive: zipfile.ZipFile, pattern: str) -> Any:
    for name in archive.namelist():
        if re.fullmatch(rf"{pattern}\.xml", name):
            return parse_xml(read_member(archive, name))
    return None


def _notes(archive: zipfile.ZipFile) -> dict[tuple[str, str], Any]:
    notes = {}
    for kind in ("footnote", "endnote"):
        root = _part(archive, rf"word/{kind}s\d*")
        for note in () if root is None else root:
            notes[kind, attribute(note, "id")] = note
    return notes
