"""Finds known names in a text."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from extraction.records import Span, Suggestion
from extraction.text.folding import fold
from extraction.text.tokens import tokenize

Stretch = TypeVar("Stretch", Span, Suggestion)
_Trie = dict[str, "_Trie"]
_WHOLE_NAME = ""


class NameMatcher:
    """Matches whole tokens, whatever their width, case and spacing. Time does not grow with the number of names."""

    def __init__(self, names: Iterable[str]) -> None:
        self._root: _Trie = {}
        for name in names:
            node, folded = self._root, fold(name)
            for token in tokenize(name):
                node = node.setdefault(token.of(folded), {})
            node[_WHOLE_NAME] = {}

    def find_all(self, text: str) -> Iterator[Span]:
        """Every match, overlapping ones too."""
        folded, tokens = fold(text), tokenize(text)
        words = [token.of(folded) for token in tokens]
        for first in range(len(words)):
            node = self._root
            for last in range(first, len(words)):
                if words[last] not in node:
                    break
                node = node[words[last]]
                if _WHOLE_NAME in node:
                    yield Span(tokens[first].start, tokens[last].end)

    def find(self, text: str) -> tuple[Span, ...]:
        """The matches in the text's order. Where two overlap, the longer one stays."""
        return without_overlaps(sorted(self.find_all(text), key=lambda span: (span.start - span.end, span.start)))


def without_overlaps(best_first: Iterable[Stretch]) -> tuple[Stretch, ...]:
    taken: set[int] = set()
    kept = []
    for span in best_first:
        if taken.isdisjoint(range(span.start, span.end)):
            taken.update(range(span.start, span.end))
            kept.append(span)
    return tuple(sorted(kept))


def spans_from_names(text: str, names: Iterable[str]) -> tuple[Span, ...]:
    return NameMatcher(names).find(text)
