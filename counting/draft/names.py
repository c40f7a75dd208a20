"""Gathers the names that may be those of logical files, with what the document says of each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from counting.draft.phrases import MarkedStatement, Phrase, short_title
from extraction.marking.statements import StatementRole
from extraction.records import Span, Suggestion
from extraction.text import NameMatcher
from extraction.text.fields import listed_fields
from extraction.text.names import loose_stem

_LEAST_CHANCE = 0.08
_LEAST_FOR_FIELDS = 0.3
_TABLE_CHANCE = 0.4  # For the title of a field table in which no name was found.
_MENTIONS_FOR_MEANING = 8


class NamedAt(NamedTuple):
    """Where a statement has a name, and the chance that it was given there."""

    chance: float
    span: Span


@dataclass
class CandidateName:
    """A name that may be a file's, with all the spellings that have its stem."""

    stem: str
    spellings: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """The summed chance of each."""
    file_chances: list[float] = field(default_factory=list)
    """The marker's chance, at each place, that the name is that of a file."""
    data_chances: list[float] = field(default_factory=list)
    """The span tagger's chance, at each place, that it is a data function."""
    mentions: dict[int, NamedAt] = field(default_factory=dict)
    """The likeliest in each statement, by the statement's position."""
    data_positions: set[int] = field(default_factory=set)
    """The statements in which it is a data function, and so no mere actor."""
    occurrences: list[int] = field(default_factory=list)
    """The statement of each place where it is spelled, marked or not."""
    phrases: list[Phrase] = field(default_factory=list)
    """Those that act on it."""
    fields: list[str] = field(default_factory=list)
    meaning: np.ndarray | None = None
    """Its vector, where there is an encoder."""

    @property
    def spelling(self) -> str:
        """The spelling with the highest summed chance."""
        return max(self.spellings, key=self.spellings.__getitem__)

    @property
    def weight(self) -> float:
        """The sum of all its chances."""
        return sum(self.file_chances) + sum(self.data_chances)

    def note(self, position: int, text: str, found: Suggestion, *, is_file: bool) -> None:
        """Records one place where the name was suggested, as a file or as a data function."""
        if is_file:
            self.file_chances.append(found.confidence)
        else:
            self.data_chances.append(found.confidence)
            self.data_positions.add(position)
        self.spellings[text] += found.confidence
        if position not in self.mentions or found.confidence > self.mentions[position].chance:
            self.mentions[position] = NamedAt(found.confidence, found.span)


def gather_names(
    marked: Sequence[MarkedStatement], phrases: Sequence[Phrase]
) -> list[CandidateName]:
    """Gives the names that are worth scoring, in the order of their first mentions."""
    by_stem: dict[str, CandidateName] = {}
    for position, marked_statement in enumerate(marked):
        for found, is_file in _suggestions(marked_statement):
            text = found.span.of(marked_statement.statement.text)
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
    """Yields each possible name in a statement, and whether it was suggested as a file's."""
    statement, marks, data_functions = marked
    for found in marks.files:
        yield found, True
    for found in data_functions:
        yield found, False
    if statement.role is StatementRole.DATA_NAME and not data_functions:
        title = short_title(statement)
        if title is not None:
            yield Suggestion(*title, _TABLE_CHANCE), False


def _is_worth_scoring(name: CandidateName) -> bool:
    best_chance = max(name.file_chances + name.data_chances)
    has_letters = any(map(str.isalpha, name.stem))
    return best_chance >= _LEAST_CHANCE and has_letters


def _find_occurrences(names: Sequence[CandidateName], marked: Sequence[MarkedStatement]) -> None:
    """Fills in each name's `occurrences`."""
    by_stem = {name.stem: name for name in names}
    spellings = []
    for name in names:
        spellings += [name.stem, *name.spellings]
    matcher = NameMatcher(spellings)
    for position, marked_statement in enumerate(marked):
        text = marked_statement.statement.text
        # 订单 and 订单信息 at one place are one occurrence.
        found = {(span.start, loose_stem(span.of(text))) for span in matcher.find_all(text)}
        for _start, stem in found:
            if stem in by_stem:
                by_stem[stem].occurrences.append(position)


def _fields(name: CandidateName, marked: Sequence[MarkedStatement]) -> Iterator[str]:
    """Yields the fields that the name's tables list, or the text after its likely mentions."""
    for position, (chance, span) in name.mentions.items():
        if chance > _LEAST_FOR_FIELDS:
            statement = marked[position].statement
            yield from statement.fields or listed_fields(statement.text, span.end)


def _meaning(name: CandidateName, marked: Sequence[MarkedStatement]) -> np.ndarray | None:
    """Gives the mean direction of the vectors of the name's likeliest mentions."""
    positions = sorted(name.mentions, key=lambda position: -name.mentions[position].chance)
    total = np.float32(0)
    for position in positions[:_MENTIONS_FOR_MEANING]:
        chance, span = name.mentions[position]
        meaning = marked[position].marks.meaning(span)
        if meaning is None:
            return None
        total = total + chance * meaning
    return np.asarray(total / np.linalg.norm(total))
