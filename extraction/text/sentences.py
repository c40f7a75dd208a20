"""Splits a requirement into sentences."""

import re

from extraction.records import Span

_END = re.compile(r"""[。！？；]+[”’」』）)]*|[.!?]+["'”’)]*(?=\s)|[\n\r\u2028\u2029]""")
_NOT_AN_END = re.compile(
    r"(?:\b(?:e\.g|i\.e|etc|vs|no|fig|mr|mrs|ms|dr|approx|incl|[a-z])|^\s*[\d.]+)\.$", re.I
)
_LONGEST_ABBREVIATION = 12


def split_sentences(text: str) -> list[Span]:
    """Finds the sentences, without the white space around them.

    An abbreviation or a list number ends none.
    """
    sentences = []
    start = 0
    for end in _END.finditer(text):
        tail = text[max(start, end.end() - _LONGEST_ABBREVIATION) : end.end()]
        # $ would match before a closing line break.
        if not _NOT_AN_END.search(tail.replace("\n", "|")):
            sentences.append(Span(start, end.end()))
            start = end.end()
    sentences.append(Span(start, len(text)))
    return [sentence.trimmed(text) for sentence in sentences if sentence.of(text).strip()]
