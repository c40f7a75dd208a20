"""Finds the words that keep a requirement from being counted as it is written."""

import re
from collections.abc import Iterator
from enum import StrEnum

from extraction.records import Span
from extraction.text.actions import is_purpose
from extraction.text.folding import fold
from extraction.text.languages import in_any_language
from extraction.text.languages.base import Language


class Vagueness(StrEnum):
    UPKEEP = "upkeep"
    OPEN_END = "open-end"
    UNDECIDED = "undecided"


def _verbs(action: str) -> re.Pattern[str]:
    """Makes the pattern for every language's verbs of an action."""

    def pattern_of(language: Language) -> str:
        verbs = "|".join(map(re.escape, language.verbs_for(action)))
        return rf"\b(?:{verbs})s?\b" if verbs and language.has_spaces else verbs

    return in_any_language(pattern_of)


_PATTERNS = {
    Vagueness.UPKEEP: in_any_language(lambda language: language.vague.upkeep),
    Vagueness.OPEN_END: in_any_language(lambda language: language.vague.open_ends),
    Vagueness.UNDECIDED: in_any_language(lambda language: language.vague.undecided),
}
_STEPS_OF_UPKEEP = [_verbs(action) for action in ("add", "change", "delete", "query")]


def find_vague_words(text: str) -> Iterator[tuple[Vagueness, Span]]:
    """Gives the first words of each kind."""
    folded = fold(text)
    for kind, pattern in _PATTERNS.items():
        match = pattern.search(folded)
        if not match:
            continue
        span = Span(*match.span())
        if kind is Vagueness.UPKEEP and (_spells_it_out(folded) or is_purpose(folded, span)):
            continue
        yield kind, span


def _spells_it_out(folded: str) -> bool:
    """Says whether a text names two steps of the upkeep, or leads to a list of them."""
    steps = sum(bool(verbs.search(folded)) for verbs in _STEPS_OF_UPKEEP)
    return steps > 1 or folded.rstrip().endswith(":")
