"""The shortest way to write a labelled requirement: `Clerks cancel [orders].`"""

import re

from extraction.records import Record, Span

_NAME = re.compile(r"\[([^\[\]]+)\]")


def parse_brackets(line: str) -> Record:
    spans = tuple(
        Span(match.start() - 2 * before, match.end() - 2 * (before + 1))
        for before, match in enumerate(_NAME.finditer(line))
    )
    return Record(_NAME.sub(r"\1", line), spans)
