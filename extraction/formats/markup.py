"""The words in HTML and in Jira's wiki markup."""

import re
from collections.abc import Iterator
from typing import Any

from extraction.formats import limits

_BLOCKS = {
    "p",
    "div",
    "br",
    "li",
    "tr",
    "ul",
    "ol",
    "table",
    "pre",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "dt",
    "dd",
}
_WIDEST_CELL = 20
_TABLE_MARK = "\ufffc"
_UNREAD = {"del", "s", "strike", "script", "style", "object"}
_HTML = re.compile(r"</(?:p|div|span|li|b|strong|td|a)>|<br\s*/?>", re.IGNORECASE)
_WIKI = [
    (
        re.compile(
            r"\{(?:code|noformat|quote|panel|color)(?::[^{}\n]*)?\}"
            r"|^h[1-6]\. +|![^\s!|]+\.\w{3,4}(?:\|[^!\n]*)?!",
            re.M,
        ),
        "",
    ),
    (re.compile(r"\{\{([^{}\n]+)\}\}"), r"\1"),
    (re.compile(r"\[([^\[\]|\n]+)\|[^\[\]\n]+\]"), r"\1"),
    (re.compile(r"(?<![\w*])\*(?=\S)([^*\n]+)(?<=\S)\*(?![\w*])"), r"\1"),
]


def element_text(element: Any) -> str:
    """Gives one line for each paragraph, item or table row, without words that were struck out."""
    lines = (" ".join(line.split()) for line in _words(element).split("\0"))
    return "\n".join(filter(None, lines))


def _words(element: Any) -> str:
    tag = element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else "script"
    if tag in _UNREAD or "line-through" in element.get("style", ""):
        return ""
    inside = (element.text or "") + "".join(_words(child) + (child.tail or "") for child in element)
    if tag in _BLOCKS:
        return f"\0{inside}\0"
    return f"{inside} " if tag in ("td", "th") else inside


def _parse(html: str) -> Any:
    from lxml import etree

    return etree.fromstring(html.encode(errors="replace"), etree.HTMLParser(encoding="utf-8"))


def html_text(html: str) -> str:
    root = _parse(html)
    return "" if root is None else element_text(root)


def html_blocks(html: str) -> Iterator[str | list[list[str]]]:
    """Yields each line of text, and each table as rows of cells, in their order."""
    root = _parse(html)
    if root is None:
        return
    tables = []
    for table in root.xpath("//table[not(ancestor::table)]"):
        tables.append(_table_rows(table))
        table.clear(keep_tail=True)
        table.text = _TABLE_MARK
    waiting = iter(tables)
    for line in element_text(root).splitlines():
        yield next(waiting, []) if line == _TABLE_MARK else line


def _table_rows(table: Any) -> list[list[str]]:
    """Reads a table. A merged cell has its text in its first place, and the others are empty."""
    rows: list[list[str]] = []
    covered_until: dict[int, int] = {}
    for number, row in enumerate(table.xpath("tr | */tr")):
        cells: list[str] = []
        for cell in row.xpath("td | th"):
            while covered_until.get(len(cells), 0) > number:
                cells.append("")
            width = min(_span(cell, "colspan"), _WIDEST_CELL)
            for text in [element_text(cell)] + [""] * (width - 1):
                covered_until[len(cells)] = number + _span(cell, "rowspan")
                cells.append(text)
            limits.check_columns(len(cells))
        rows.append(cells)
    return rows


def _span(cell: Any, attribute: str) -> int:
    span = cell.get(attribute, "")
    return int(span) if span.isdecimal() and len(span) < 4 else 1


def tracker_text(text: str) -> str:
    if _HTML.search(text):
        return html_text(text)
    for pattern, replacement in _WIKI:
        text = pattern.sub(replacement, text)
    return text.strip()
