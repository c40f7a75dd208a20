"""The web pages that Word, Confluence and many other programs save under the name .doc."""

import re

from extraction.formats import limits
from extraction.formats.source import Source, damaged

_PAGE = re.compile(rb"(?i)<(html|body|!doctype html)\b")
_MAIL = re.compile(rb"(?im)^MIME-Version:")
_DROPPED = ("head", "script", "style", "title", "object", "iframe", "svg", "xml")
_KEPT = {
    *("html", "body", "div", "p", "br", "pre", "blockquote", "center"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "li", "dl", "dt", "dd"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th"),
    *("b", "strong", "s", "strike", "del", "sup"),
}
_KEPT_ATTRIBUTES = ("colspan", "rowspan", "start", "type")


def is_web_page(source: Source) -> bool:
    start = source.first_text
    return bool(_PAGE.search(start) if start.startswith(b"<") else _is_archive(source))


def _is_archive(source: Source) -> bool:
    """Says whether the page is packed with its pictures, as a mail is."""
    return source.head[:1].isalpha() and _MAIL.search(source.head) is not None


def self_contained(source: Source, encoding: str | None) -> bytes:
    """Gives the page's text and structure alone, with nothing that could load or run anything."""
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(_markup(source, encoding).encode(errors="replace"), parser)
    if root is None:
        raise damaged()
    etree.strip_elements(root, *_DROPPED, with_tail=False)
    for element in root.iter():
        if element.tag not in _KEPT:
            element.tag = "span"
        for name in set(element.attrib).difference(_KEPT_ATTRIBUTES):
            del element.attrib[name]
    etree.strip_tags(root, "span")
    # Character references leave LibreOffice no encoding to guess.
    return etree.tostring(root, method="html", encoding="ascii", doctype="<!DOCTYPE html>")


def _markup(source: Source, encoding: str | None) -> str:
    from email import message_from_bytes, policy
    from email.message import EmailMessage

    if not _is_archive(source):
        return source.whole_text(source.encoding(encoding))
    limits.check_size(source.path.stat().st_size, limits.MAX_WHOLE_SIZE)
    message = message_from_bytes(source.path.read_bytes(), policy=policy.default)
    page = message.get_body(("html",))
    if not isinstance(page, EmailMessage):
        raise damaged()
    try:
        return page.get_content()
    except LookupError:
        raise damaged() from None
