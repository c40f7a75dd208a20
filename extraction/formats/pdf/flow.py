"""Puts the lines and tables of a PDF's pages back together as paragraphs and whole tables."""

import re
from itertools import pairwise

from extraction.formats.document import Block, Paragraph
from extraction.formats.document.blocks import is_sentence
from extraction.formats.passages import Place
from extraction.formats.pdf import tables
from extraction.formats.pdf.pieces import Grid, PdfLine, Piece
from extraction.formats.pdf.running import without_running_heads
from extraction.formats.pdf.spelling import Glyphs, Joiner
from extraction.formats.pdf.unruled import with_fields_apart, with_unruled_tables
from extraction.formats.pdf.wrapping import SAME_SIZE, Measures

_BARE_NUMBER = re.compile(r"(\d{1,2}) +(\D.*)")
_LONGEST_HEADING = 150
_MOST_FOOTNOTES = 20

Group = list[PdfLine] | Grid
"""A paragraph's lines, or a table."""


def flow(pages: list[list[Piece]]) -> list[Block]:
    """Gives the document's paragraphs and tables, from the pieces on each page."""
    pieces = list(with_fields_apart(with_unruled_tables(without_running_heads(pages))))
    lines = []
    in_tables = []
    for piece in pieces:
        if isinstance(piece, Grid):
            in_tables += piece.lines
        else:
            lines.append(piece)
    every_line = lines + in_tables
    glyphs = Glyphs(line.text for line in every_line)
    for line in every_line:
        line.text = glyphs.mend(line.text)
    joiner = Joiner([line.text for line in every_line])
    measures = Measures([line for line in lines if not line.is_label], in_tables)

    blocks: list[Block] = []
    indents: list[int] = []
    for group in _grouped(pieces, measures):
        if isinstance(group, Grid):
            blocks.append(tables.as_table(group, joiner))
            continue
        paragraph = _paragraph(group, measures, joiner)
        if paragraph.is_item:
            paragraph.indent = _snapped(measures.indent(group[0]), indents, group[0].size)
        else:
            indents.clear()
        blocks.append(paragraph)
    return blocks


def _snapped(indent: float, known: list[int], size: float) -> int:
    """Gives the indent of the list's earlier items, if it is near: 10. may stand left of 9."""
    for other in known:
        if abs(other - indent) < size:
            return other
    known.append(round(indent))
    return known[-1]


def _grouped(pieces: list[Piece], measures: Measures) -> list[Group]:
    """Gathers the lines of each paragraph, and the parts of each table."""
    groups: list[Group] = []
    for above, piece in pairwise([*pieces[:1], *pieces]):
        is_at_top = piece.page != above.page or piece.box.bottom < above.box.top
        last = groups[-1] if groups else None
        if isinstance(piece, Grid):
            if not (is_at_top and isinstance(last, Grid) and tables.extend(last, piece)):
                groups.append(piece)
            continue
        if is_at_top:
            last = _broken_off_above_footnotes(groups, piece) or last
        if isinstance(last, list) and _continues(last, piece, measures):
            last.append(piece)
        else:
            groups.append([piece])
    return groups


def _continues(lines: list[PdfLine], line: PdfLine, measures: Measures) -> bool:
    return not (line.is_label or lines[0].is_label) and measures.continues(lines, line)


def _broken_off_above_footnotes(groups: list[Group], line: PdfLine) -> list[PdfLine] | None:
    """Finds the last page's or column's unfinished paragraph, if only smaller text follows it."""
    for group in reversed(groups[-_MOST_FOOTNOTES:]):
        if isinstance(group, Grid) or group[-1].page.number < line.page.number - 1:
            return None
        if group[-1].size > line.size - SAME_SIZE:
            return None if is_sentence(group[-1].text) else group
    return None


def _paragraph(lines: list[PdfLine], measures: Measures, joiner: Joiner) -> Paragraph:
    first = lines[0]
    place = Place(page=first.page.number)
    if first.is_label:
        return Paragraph(first.text, place, is_aside=True)
    text = first.text
    for line in lines[1:]:
        text = joiner.join(text, line.text)
    text = text.replace("\xad", "-")  # Where it is drawn within a line, it is a plain hyphen.
    level = measures.heading_level(first) if len(text) < _LONGEST_HEADING else 0
    paragraph = Paragraph.typed(text, place, level, is_bold=all(line.is_bold for line in lines))
    bare = _BARE_NUMBER.fullmatch(paragraph.text)
    if level and bare and not paragraph.number:
        paragraph.number = bare[1]
        paragraph.text = bare[2]
    return paragraph
