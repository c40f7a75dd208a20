"""The smallest pieces that a name can be made of."""

import re
from collections.abc import Iterable
from itertools import chain, pairwise

from extraction.records import Span
from extraction.text.folding import fold
from extraction.text.han import HAN

LETTER = rf"(?:[^\W_{HAN}]|[\u0300-\u036f])"
TOKEN = re.compile(rf"{LETTER}+|(?<={LETTER})'s(?!{LETTER})|\S")


def tokenize(text: str) -> list[Span]:
    """Finds each Chinese character, each run of other letters and digits, and each mark."""
    return [Span(*match.span()) for match in TOKEN.finditer(fold(text))]


def token_offsets(folded: str) -> list[tuple[int, int]]:
    """Gives the tokens of a folded text as plain pairs, which are quicker to make than spans."""
    return [match.span() for match in TOKEN.finditer(folded)]


def count_tokens(text: str) -> int:
    return len(TOKEN.findall(fold(text)))


def cut_at(tokens: Iterable[Span], spans: Iterable[Span]) -> list[Span]:
    """Splits every token that the edge of a span falls inside."""
    edges = set(chain.from_iterable(spans))
    pieces: list[Span] = []
    for start, end in tokens:
        cuts = [offset for offset in range(start + 1, end) if offset in edges]
        pieces += [Span(*piece) for piece in pairwise([start, *cuts, end])]
    return pieces
