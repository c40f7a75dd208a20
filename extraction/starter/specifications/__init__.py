"""Whole model-labelled specifications, one Markdown file for each language and business domain.

A file has a header that lists its logical files and transactions, a line "===", and then the
document with its marks. docs/drafting.md describes the format.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

from extraction.formats import markdown_passages
from extraction.formats.passages import Passage
from extraction.marking.marks import Example, MarkedAction
from extraction.marking.statements import Statement, statements_of
from extraction.records import Span
from extraction.text import NameMatcher

_DIVIDER = "\n===\n"
_FILE = re.compile(r"^([A-Z]+) (ILF|EIF) (.*)$", re.MULTILINE)
_TRANSACTION = re.compile(r"^(\d+) (\w+) (.*?) *\|(.*)$", re.MULTILINE)
_MARK = re.compile(r"[\[{«\]»]|:([\d,]+)\}")
_OPENING = {"]": "[", "»": "«", "}": "{"}


class ListedFile(NamedTuple):
    kind: str
    names: tuple[str, ...]
    subgroups: tuple[str, ...]
    fields: tuple[str, ...]


class ListedTransaction(NamedTuple):
    kind: str
    name: str
    files: tuple[str, ...]
    """By their letters, the main one first."""


@dataclass(frozen=True)
class Specification:
    """One document of the corpus: what its header lists, and its marked statements."""

    domain: str
    files: dict[str, ListedFile]
    transactions: dict[int, ListedTransaction]
    passages: list[Passage]
    examples: list[Example]


class _Mark(NamedTuple):
    span: Span
    bracket: str
    transactions: tuple[int, ...]


def specification_files(language: str) -> list[Path]:
    return sorted((Path(__file__).parent / language).glob("*.md"))


@cache
def specifications(language: str) -> list[Specification]:
    """Reads all of a language's specifications."""
    return [
        parse_specification(path.read_text(encoding="utf-8"), path.stem)
        for path in specification_files(language)
    ]


def plain_text(path: Path) -> str:
    """Gives the document as a user would have it, with no header and no marks."""
    _header, _divider, body = path.read_text(encoding="utf-8").partition(_DIVIDER)
    return _MARK.sub("", body)


def parse_specification(content: str, domain: str) -> Specification:
    """Reads the document as a user's Markdown file is read, then lays the marks over it."""
    header, _, body = content.partition(_DIVIDER)
    files = {letter: _listed_file(kind, rest) for letter, kind, rest in _FILE.findall(header)}
    transactions = {}
    for number, kind, name, letters in _TRANSACTION.findall(header):
        transactions[int(number)] = ListedTransaction(kind, name, tuple(letters.split()))
    text, marks = _without_marks(body)
    passages = list(markdown_passages(text))
    markdown = _MarkedMarkdown(text, marks)
    file_names = NameMatcher(chain.from_iterable(file.names for file in files.values()))
    examples = []
    for statement in statements_of(passages):
        its_marks = markdown.marks_in(statement, passages[statement.passage].place.line or 1)
        if its_marks is not None:
            examples.append(_example(statement, its_marks, transactions, file_names))
    return Specification(domain, files, transactions, passages, examples)


def _listed_file(kind: str, columns: str) -> ListedFile:
    name, aliases, subgroups, fields = map(_names, columns.split("|"))
    return ListedFile(kind, name + aliases, subgroups, fields)


def _names(listed: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in listed.split(",") if name.strip())


def _without_marks(body: str) -> tuple[str, list[_Mark]]:
    """Takes the marks out of a document, and gives them by their offsets in what is left."""
    marks = []
    opened: dict[str, int] = {}
    removed = 0
    for match in _MARK.finditer(body):
        offset = match.start() - removed
        removed += len(match[0])
        bracket = _OPENING.get(match[0][-1])
        if bracket is None:
            opened[match[0]] = offset
        else:
            numbers = tuple(map(int, match[1].split(","))) if match[1] else ()
            marks.append(_Mark(Span(opened.pop(bracket), offset), bracket, numbers))
    return _MARK.sub("", body), marks


def _letter_offsets(text: str) -> list[int]:
    return [offset for offset, character in enumerate(text) if character.isalnum()]


class _MarkedMarkdown:
    """Finds statements in the Markdown by their letters and digits, which reading leaves alone."""

    def __init__(self, text: str, marks: list[_Mark]) -> None:
        self._offsets = _letter_offsets(text)
        self._letters = "".join(text[offset] for offset in self._offsets)
        self._line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
        self._taken: set[int] = set()
        self._marks = [mark._replace(span=self._in_letters(mark.span)) for mark in marks]

    def marks_in(self, statement: Statement, line: int) -> list[_Mark] | None:
        """Gives a statement's marks, by its own offsets, or None if the reader made its text up."""
        offsets = _letter_offsets(statement.text)
        letters = "".join(statement.text[offset] for offset in offsets)
        for start in self._occurrences(letters, line):
            stretch = range(start, start + len(letters))
            if self._taken.isdisjoint(stretch):
                self._taken.update(stretch)
                return list(self._marks_within(stretch, offsets))
        return None

    def _in_letters(self, span: Span) -> Span:
        return Span(bisect_left(self._offsets, span.start), bisect_left(self._offsets, span.end))

    def _occurrences(self, letters: str, line: int) -> Iterator[int]:
        """Yields each place where the letters stand, from the start of the line on."""
        line_start = bisect_left(self._offsets, self._line_starts[line - 1])
        start = self._letters.find(letters, line_start)
        while start >= 0:
            yield start
            start = self._letters.find(letters, start + 1)

    def _marks_within(self, stretch: range, offsets: list[int]) -> Iterator[_Mark]:
        for mark in self._marks:
            first = mark.span.start - stretch.start
            last = mark.span.end - 1 - stretch.start
            if 0 <= first <= last < len(stretch):
                yield mark._replace(span=Span(offsets[first], offsets[last] + 1))


def _example(
    statement: Statement,
    marks: list[_Mark],
    transactions: dict[int, ListedTransaction],
    file_names: NameMatcher,
) -> Example:
    actions = []
    for mark in marks:
        if mark.bracket == "{":
            kind = transactions[mark.transactions[0]].kind
            actions.append(MarkedAction(mark.span, kind, mark.transactions))
    return Example(
        statement,
        tuple(actions),
        objects=tuple(mark.span for mark in marks if mark.bracket == "«"),
        files=file_names.find(statement.text),
        data_functions=tuple(mark.span for mark in marks if mark.bracket == "["),
    )
