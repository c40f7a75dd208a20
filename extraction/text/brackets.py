"""The shortest way to write a labelled requirement: `Clerks cancel [orders].`"""

import re

from extraction.records import Record, Span

_NAME = re.compile(r"\[([^\[\]]+)\]")


def parse_brackets(line: str) -> Record:
    """Makes a record whose labels are what stood between square brackets."""
    spans = []
    for index, match in enumerate(_NAME.finditer(line)):
        start = match.start() - 2 * index  # Each name before it has lost its two brackets.
        spans.append(Span(start, start + len(match[1])))
    return Record(_NAME.sub(r"\1", line), tuple(spans))
