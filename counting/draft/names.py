"""Gathers the names that may be those of logical files, with what the document says of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from counting.draft.phrases import MarkedStatement, Phrase, short_title
from extraction.marking.statements import Role
from extraction.records import Span, Suggestion
from extraction.text import NameMatcher
from extraction.text.fields import listed_fields
from extraction.text.names import loose_stem

_LEAST_CHANCE = 0.08
_FAIR_CHANCE = 0.3
_TABLE_CHANCE = 0.4


class NamedAt(NamedTuple):
    chance: float
    span: Span


@dataclass
class CandidateName:
    """All the spellings that have one stem."""

    stem: str
    spellings: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """The summed chance of each."""
    as_file: list[float] = field(default_factory=list)
    """The marker's chance, at each place, that the name is that of a file."""
    as_data: list[float] = field(default_factory=list)
    """The span tagger's chance, at each place, that it is a data function."""
    mentions: dict[int, NamedAt] = field(default_factory=dict)
    """The likeliest in each statement, by the statement's position."""
    as_data_in: set[int] = field(default_factory=set)
    """The statements in which it is a data function, and so no mere actor."""
    occurrences: list[int] = field(default_factory=list)
    """The statement of each place where it is spelled, marked or not."""
    phrases: list[Phrase] = field(default_factory=list)
    """Those that act on it."""
    fields: list[str] = field(default_factory=list)
    meaning: np.ndarray | None = None

    @property
    def spelling(self) -> str:
        return max(self.spellings, key=self.spellings.__getitem__)

    @property
    def weight(self) -> float:
        return sum(self.as_file) + sum(self.as_data)

    def note(self, position: int, text: str, found: Suggestion, *, is_file: bool) -> None:
        (self.as_file if is_file else self.as_data).append(found.confidence)
        if not is_file:
            self.as_data_in.add(position)
        self.spellings[text] += found.confidence
        if position not in self.mentions or found.confidence > self.mentions[position].chance:
            self.mentions[position] = NamedAt(found.confidence, found.span)


def gather_names(
    marked: Sequence[MarkedStatement], phrases: Sequence[Phrase]
) -> list[CandidateName]:
    by_stem: dict[str, CandidateName] = {}
    for position, own in enumerate(marked):
        for found, is_file in _suggestions(own):
            text = found.span.of(own.statement.text)
            stem = loose_stem(text)
            if stem not in by_stem:
                by_stem[stem] = CandidateName(stem)
            by_stem[stem].note(position, text, found, is_file=is_file)
    for phrase in phrases:
        if phrase.data.stem in by_stem:
            by_stem[phrase.data.stem].phrases.append(phrase)

    names = [name for name in by_stem.values() if _is_worth_scoring(name)]
    _find_occurrences(names, marked)
    for name in names:
        name.fields = list(_fields(name, marked))
        name.meaning = _meaning(name, marked)
    return names


def _suggestions(marked: MarkedStatement) -> Iterator[tuple[Suggestion, bool]]:
    """Each possible name in a statement, and whether it was suggested as a file's."""
    statement, marks, data_functions = marked
    for found in marks.files:
        yield found, True
    for found in data_functions:
        yield found, False
    if statement.role is Role.DATA_NAME and not data_functions:
        title = short_title(statement)
        if title is not None:
            yield Suggestion(*title, _TABLE_CHANCE), False


def _is_worth_scoring(name: CandidateName) -> bool:
    return max(name.as_file + name.as_data) >= _LEAST_CHANCE and any(map(str.isalpha, name.stem))


def _find_occurrences(names: Sequence[CandidateName], marked: Sequence[MarkedStatement]) -> None:
    by_stem = {name.stem: name for name in names}
    matcher = NameMatcher(text for name in names for text in (name.stem, *name.spellings))
    for position, (statement, _, _) in enumerate(marked):
        # 订单 and 订单信息 at one place are one occurrence.
        found = {
            (span.start, loose_stem(span.of(statement.text)))
            for span in matcher.find_all(statement.text)
        }
        for _start, stem in found:
            if stem in by_stem:
                by_stem[stem].occurrences.append(position)


def _fields(name: CandidateName, marked: Sequence[MarkedStatement]) -> Iterator[str]:
    for position, (chance, span) in name.mentions.items():
        if chance > _FAIR_CHANCE:
            statement = marked[position].statement
            yield from statement.fields or listed_fields(statement.text, span.end)


def _meaning(name: CandidateName, marked: Sequence[MarkedStatement]) -> np.ndarray | None:
    """The mean direction of its likeliest mentions' vectors."""
    likeliest = sorted(name.mentions.items(), key=lambda each: -each[1].chance)[:8]
    total = np.float32(0)
    for position, (chance, span) in likeliest:
        meaning = marked[position].marks.meaning(span)
        if meaning is None:
            return None
        total = total + chance * meaning
    return np.asarray(total / np.linalg.norm(total))
