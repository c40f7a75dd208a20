"""Markdown."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from extraction.formats import limits
from extraction.formats.document import Block, Paragraph, Table, open_document
from extraction.formats.document.blocks import is_sentence, is_title, unwrap
from extraction.formats.document.fields import role, split_field
from extraction.formats.ids import split_id
from extraction.formats.markup import html_text
from extraction.formats.options import ReadOptions
from extraction.formats.passages import Place
from extraction.formats.rows import Opened
from extraction.formats.source import Source
from extraction.records import MAX_TEXT_LENGTH

_FRONT_MATTER = re.compile(r"\A---\n\w+:.*?\n---\n", re.DOTALL)
_MARKUP = re.compile(r"[*_`~\[<&\\]")
# Inline markup is parsed one paragraph at a time: all its tokens together would take many times the file's size.
_BLOCK_PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
_INLINE_PARSER = MarkdownIt("commonmark").enable("strikethrough")


def read(source: Source, options: ReadOptions) -> Opened:
    limits.check_size(source.path.stat().st_size, limits.MAX_MARKDOWN_SIZE)
    encoding = source.encoding(options.encoding)
    return read_text(source.whole_text(encoding), replace(options, encoding=encoding))


def read_text(text: str, options: ReadOptions) -> Opened:
    text = _FRONT_MATTER.sub(lambda match: "\n" * match[0].count("\n"), text)
    limits.check_rows(text.count("\n"))
    tokens = _BLOCK_PARSER.parse(text)
    return open_document(list(_blocks(tokens)), options)


def _blocks(tokens: list[Token]) -> Iterator[Block]:
    table = Table([], [])
    for index, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else 0
        opener = tokens[index - 1]
        if token.type == "tr_open":
            table.rows.append([])
            table.places.append(Place(line=line))
        elif token.type == "table_close":
            yield table
            table = Table([], [])
        elif token.type == "html_block":
            yield from (
                Paragraph.typed(text, Place(line=line))
                for text in html_text(token.content).splitlines()
            )
        elif token.type != "inline" or re.fullmatch(
            r"[\d. ]*\[[^\[\]]*\]\(#[^()]*\)", token.content
        ):
            continue  # A bare link to a heading is an entry of the contents.
        elif opener.type in ("th_open", "td_open"):
            table.rows[-1].append(_text(token).strip())
        elif opener.type == "heading_open":
            yield Paragraph.typed(_text(token), Place(line=line), int(opener.tag[1]))
        else:
            yield from _paragraphs(token, line, tokens[index - 2] if index > 1 else opener)


def _paragraphs(token: Token, line: int, parent: Token) -> Iterator[Paragraph]:
    """Markdown joins adjacent lines, but people put one requirement or field on each."""
    is_bold = re.fullmatch(r"\*\*[^*]+\*\*", token.content) is not None
    first, *others = _text(token).split("\n")
    paragraph = Paragraph.typed(
        first, Place(line=line), is_item=parent.type == "list_item_open", is_bold=is_bold
    )
    if parent.type == "list_item_open" and parent.info:
        paragraph.number = parent.info + parent.markup
    for number, text in enumerate(others, line + 1):
        following = Paragraph.typed(text, Place(line=number))
        is_marked = (
            following.number or following.is_item or split_id(text)[0] or role(split_field(text)[0])
        )
        is_ended = is_sentence(paragraph.text) and not paragraph.is_item
        if (
            is_marked
            or is_ended
            or (is_title(paragraph.text) and len(paragraph.text) < 40 and not text[:1].islower())
        ):
            yield paragraph
            paragraph = following
        else:
            paragraph.text = unwrap(paragraph.text, text.strip())
    yield paragraph


def _text(token: Token) -> str:
    if len(token.content) > 25 * MAX_TEXT_LENGTH or not _MARKUP.search(token.content):
        return token.content
    parts, struck = [], 0
    for child in _INLINE_PARSER.parseInline(token.content)[0].children or ():
        if child.tag == "s":
            struck += child.nesting
        elif child.type in ("softbreak", "hardbreak") or (
            child.type == "html_inline" and child.content.startswith("<br")
        ):
            parts.append("\n")
        elif child.type in ("text", "code_inline") and not struck:
            # CommonMark leaves the stars of **名称：**正文 in the text.
            parts.append(child.content.replace("**", "") if child.type == "text" else child.content)
    return "".join(parts)
