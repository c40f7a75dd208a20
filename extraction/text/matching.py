"""Finds known names in a text."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from extraction.records import Span, Suggestion
from extraction.text.folding import fold
from extraction.text.tokens import TOKEN

Stretch = TypeVar("Stretch", Span, Suggestion)
_Trie = dict[str, "_Trie"]
_WHOLE_NAME = ""
_FEW = 20  # Looking for this many words is quicker than cutting a text into tokens.


class NameMatcher:
    """Matches whole tokens, whatever their width, case and spacing.

    Time does not grow with the number of names.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._root: _Trie = {}
        for name in names:
            node = self._root
            for word in TOKEN.findall(fold(name)):
                node = node.setdefault(word, {})
            node[_WHOLE_NAME] = {}

    def find_all(self, text: str) -> Iterator[Span]:
        """Yields every match, overlapping ones too."""
        folded = fold(text)
        if len(self._root) <= _FEW and not any(word in folded for word in self._root):
            return
        tokens = list(TOKEN.finditer(folded))
        words = [token[0] for token in tokens]
        openings = [at for at, word in enumerate(words) if word in self._root]
        for first in openings:
            node = self._root
            for last in range(first, len(words)):
                if words[last] not in node:
                    break
                node = node[words[last]]
                if _WHOLE_NAME in node:
                    yield Span(tokens[first].start(), tokens[last].end())

    def find(self, text: str) -> tuple[Span, ...]:
        """Gives the matches in the text's order. Where two overlap, the longer one stays."""
        return without_overlaps(sorted(self.find_all(text), key=_longest_then_earliest))


def _longest_then_earliest(span: Span) -> tuple[int, int]:
    length = span.end - span.start
    return -length, span.start


def without_overlaps(best_first: Iterable[Stretch]) -> tuple[Stretch, ...]:
    """Keeps each that overlaps none kept before it, and gives them in the text's order."""
    taken: set[int] = set()
    kept = []
    for span in best_first:
        if taken.isdisjoint(range(span.start, span.end)):
            taken.update(range(span.start, span.end))
            kept.append(span)
    return tuple(sorted(kept))


def surest_without_overlaps(candidates: Iterable[Suggestion]) -> tuple[Suggestion, ...]:
    """Keeps the surer of any two that overlap, and gives them in the text's order."""
    return without_overlaps(sorted(candidates, key=lambda candidate: -candidate.confidence))


def spans_from_names(text: str, names: Iterable[str]) -> tuple[Span, ...]:
    """Finds the names in a text. Where two overlap, the longer one stays."""
    return NameMatcher(names).find(text)
