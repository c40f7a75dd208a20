"""Markdown."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from extraction.formats import limits
from extraction.formats.document import Aside, Block, Paragraph, Table, open_document
from extraction.formats.document.blocks import COLONS, continues_story, is_sentence, unwrap
from extraction.formats.document.fields import known_field, split_field
from extraction.formats.document.preformatted import preformatted
from extraction.formats.ids import split_id
from extraction.formats.markup import html_blocks
from extraction.formats.options import ReadOptions
from extraction.formats.passages import Place
from extraction.formats.rows import Opened
from extraction.formats.source import Source
from extraction.records import MAX_TEXT_LENGTH
from extraction.text.width import display_width

_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---\n", re.DOTALL)
_MARKUP = re.compile(r"[*_`~\[<&\\]")
_LINK_TO_HEADING = re.compile(r"[\d. ]*\[[^\[\]]*\]\(#[^()]*\)")
_BOLD = re.compile(r"(\*\*|__)[^*_]+\1[:：]?")
_UNUSED_TOKENS = {"td_open", "td_close", "tr_close", "paragraph_open", "paragraph_close"}
_SHORTEST_WRAPPED = 50
# Inline markup is parsed one paragraph at a time: all its tokens together would take many times
# the file's size.
_BLOCK_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
_INLINE_PARSER = MarkdownIt("commonmark").enable("strikethrough")


def read(source: Source, options: ReadOptions) -> Opened:
    limits.check_size(source.path.stat().st_size, limits.MAX_MARKDOWN_SIZE)
    encoding = source.encoding(options.encoding)
    return read_text(source.whole_text(encoding), replace(options, encoding=encoding))


def read_text(text: str, options: ReadOptions) -> Opened:
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    limits.check_rows(text.count("\n"))
    blocks = list(_blocks(_BLOCK_PARSER.parse(text)))
    return open_document(blocks, options)


def _blocks(tokens: list[Token]) -> Iterator[Block]:
    table = Table([], [])
    for index, token in enumerate(tokens):
        if token.type in _UNUSED_TOKENS:
            continue
        line = token.map[0] + 1 if token.map else 0
        if token.type == "inline":
            opener = tokens[index - 1]
            if opener.type in ("th_open", "td_open"):
                table.rows[-1].append(_text(token.content).strip())
            elif opener.type == "heading_open":
                yield Paragraph.typed(_text(token.content), Place(line=line), int(opener.tag[1]))
            else:
                yield from _paragraphs(token, line, tokens[max(index - 2, 0)])
        elif token.type == "tr_open":
            table.rows.append([])
            table.places.append(Place(line=line))
        elif token.type == "table_close":
            yield table
            table = Table([], [])
        elif token.type == "html_block":
            yield from _html(token.content, Place(line=line))
        elif token.type == "fence":
            yield from preformatted(token.content, token.info.strip(), line + 1)
        elif token.type == "code_block":
            yield from preformatted(token.content, "", line)


def _html(html: str, place: Place) -> Iterator[Block]:
    for block in html_blocks(html):
        if isinstance(block, str):
            yield Paragraph.typed(block, place)
        else:
            yield Table(block, [place] * len(block))


def _paragraphs(token: Token, line: int, parent: Token) -> Iterator[Paragraph]:
    """Cuts a Markdown paragraph at its lines: people put one requirement or field on each."""
    typed = token.content.split("\n")
    first, *others = _text(token.content).split("\n")
    is_item = parent.type == "list_item_open"
    paragraph = Paragraph.typed(first, Place(line=line), is_item=is_item)
    paragraph.is_bold = _is_bold(typed[0])
    if is_item:
        paragraph.indent = parent.level
        if parent.info:
            paragraph.number = parent.info + parent.markup
    if _LINK_TO_HEADING.fullmatch(token.content):
        paragraph.aside = Aside.PAPERWORK
    above = first
    # Wrapped text ends as a sentence; a list of lines may have no full stops at all.
    may_wrap = any(map(is_sentence, others))
    for offset, text in enumerate(others, 1):
        following = Paragraph.typed(text, Place(line=line + offset))
        following.is_bold = len(typed) == len(others) + 1 and _is_bold(typed[offset])
        if is_item:
            following.indent += parent.level + 1
        if _runs_on(paragraph, above, following, may_wrap=may_wrap):
            paragraph.text = unwrap(paragraph.text, text.strip())
        else:
            yield paragraph
            paragraph = following
        above = text
    yield paragraph


def _is_bold(markdown: str) -> bool:
    return _BOLD.fullmatch(markdown.strip()) is not None


def _runs_on(paragraph: Paragraph, above: str, line: Paragraph, *, may_wrap: bool) -> bool:
    """Says whether the line is more of the paragraph, whose last line is `above`."""
    if line.number or line.is_item or line.is_bold or paragraph.is_bold or not line.text:
        return False
    if split_id(line.text)[0] or known_field(line):
        return False
    if split_field(line.text).label and split_field(paragraph.text).label:
        return False
    if is_sentence(paragraph.text):
        return paragraph.is_item
    if line.text[0].islower() or above.endswith((",", "，", "、")):
        return True
    if continues_story(paragraph.text, line.text):
        return True
    return may_wrap and display_width(above) >= _SHORTEST_WRAPPED and not above.endswith(COLONS)


def _is_line_break(token: Token) -> bool:
    if token.type == "html_inline":
        return token.content.startswith("<br")
    return token.type in ("softbreak", "hardbreak")


def _text(markdown: str) -> str:
    """Gives the words without their markup, and without those that are struck out."""
    if len(markdown) > 25 * MAX_TEXT_LENGTH or not _MARKUP.search(markdown):
        return markdown
    parts = []
    struck = 0
    for child in _INLINE_PARSER.parseInline(markdown)[0].children or ():
        if child.tag == "s":
            struck += child.nesting
        elif _is_line_break(child):
            parts.append("\n")
        elif child.type == "code_inline" and not struck:
            parts.append(child.content)
        elif child.type == "text" and not struck:
            # CommonMark leaves the stars of **名称：**正文 in the text.
            parts.append(child.content.replace("**", ""))
    return "".join(parts)
