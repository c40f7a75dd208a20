"""The words in HTML and in Jira's wiki markup."""

import re
from typing import Any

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
_UNREAD = {"del", "s", "strike", "script", "style", "object"}
_HTML = re.compile(r"</(?:p|div|span|li|b|strong|td|a)>|<br\s*/?>", re.IGNORECASE)
_WIKI = [
    (
        re.compile(
            r"\{(?:code|noformat|quote|panel|color)(?::[^{}\n]*)?\}|^h[1-6]\. +|![^\s!|]+\.\w{3,4}(?:\|[^!\n]*)?!",
            re.M,
        ),
        "",
    ),
    (re.compile(r"\{\{([^{}\n]+)\}\}"), r"\1"),
    (re.compile(r"\[([^\[\]|\n]+)\|[^\[\]\n]+\]"), r"\1"),
    (re.compile(r"(?<![\w*])\*(?=\S)([^*\n]+)(?<=\S)\*(?![\w*])"), r"\1"),
]


def element_text(element: Any) -> str:
    """One line for each paragraph, item or table row. Words that were struck out are no longer required."""
    lines = (" ".join(line.split()) for line in _words(element).split("\0"))
    return "\n".join(filter(None, lines))


def _words(element: Any) -> str:
    tag = element.tag.rpartition("}")[2].lower() if isinstance(element.tag, str) else "script"
    if tag in _UNREAD or "line-through" in element.get("style", ""):
        return ""
    inside = (element.text or "") + "".join(_words(child) + (child.tail or "") for child in element)
    return f"\0{inside}\0" if tag in _BLOCKS else f"{inside} " if tag in ("td", "th") else inside


def html_text(html: str) -> str:
    from lxml import etree

    root = etree.fromstring(html.encode(errors="replace"), etree.HTMLParser(encoding="utf-8"))
    return "" if root is None else element_text(root)


def tracker_text(text: str) -> str:
    if _HTML.search(text):
        return html_text(text)
    for pattern, replacement in _WIKI:
        text = pattern.sub(replacement, text)
    return text.strip()
