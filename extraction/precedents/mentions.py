"""Finds where a name stands in a text, whatever its case, width or number."""

from bisect import bisect_left
from collections.abc import Collection, Iterator
from functools import lru_cache

from extraction.records import Span
from extraction.text import fold, name_stem
from extraction.text.languages import in_any_language
from extraction.text.names import singular
from extraction.text.tokens import TOKEN

ANCHOR_TOKENS = 4
LONGEST_NEIGHBOUR = 40

_NAME_END = in_any_language(lambda language: language.names.following, r"\s*(?:{}|[^\w\s]|$)")
_singular = lru_cache(maxsize=20_000)(singular)


def spelling_of(name: str) -> str:
    """Gives a name's tokens, folded and singular, with spaces between them."""
    return " ".join(map(_singular, TOKEN.findall(fold(name))))


@lru_cache(maxsize=20_000)
def spelling_stem(spelling: str) -> str:
    """Drops a closing word, so that 房间信息 and 房间 are kin."""
    stem = spelling_of(name_stem(spelling))
    return stem if stem and f"{spelling} ".startswith(f"{stem} ") else spelling


def anchor_of(spelling: str) -> str:
    """Gives the opening tokens under which a name is looked up."""
    return " ".join(spelling_stem(spelling).split()[:ANCHOR_TOKENS])


def anchors_in(text: str) -> set[str]:
    """Gives the anchor of every name that the text could hold."""
    words = spelling_of(text).split()
    anchors = set(words)
    runs = words
    for extra in range(1, ANCHOR_TOKENS):
        runs = [f"{run} {word}" for run, word in zip(runs, words[extra:], strict=False)]
        anchors.update(runs)
    return anchors


class TokenisedText:
    """A text as the tokens that names are compared by."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._folded = fold(text)
        self._tokens = list(TOKEN.finditer(self._folded))
        self._words = [_singular(token[0]) for token in self._tokens]
        self._starts = [token.start() for token in self._tokens]

    def find(self, spellings: Collection[str]) -> Iterator[Span]:
        """Gives every place where one of the names stands. They may overlap."""
        by_first_word: dict[str, list[list[str]]] = {}
        for spelling in spellings:
            words = spelling.split()
            by_first_word.setdefault(words[0], []).append(words)
        for first, word in enumerate(self._words):
            for words in by_first_word.get(word, ()):
                stop = first + len(words)
                if self._words[first:stop] == words:
                    yield Span(self._starts[first], self._tokens[stop - 1].end())

    def runs_on(self, span: Span) -> bool:
        """Says whether the span may only open a longer phrase, as "order" does "order number"."""
        return not _NAME_END.match(self._folded, span.end)

    def neighbours(self, span: Span) -> tuple[str, str]:
        """Gives the tokens before and after a span."""
        before = bisect_left(self._starts, span.start) - 1
        after = bisect_left(self._starts, span.end)
        return self._neighbour(before), self._neighbour(after)

    def _neighbour(self, place: int) -> str:
        """Gives the token at a place. Any mark, like either end of the text, is an empty string."""
        if 0 <= place < len(self._words) and self._words[place].isalnum():
            return self._words[place][:LONGEST_NEIGHBOUR]
        return ""
