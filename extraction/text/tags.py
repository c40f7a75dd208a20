"""Between spans and BIOES tags."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from extraction.records import Span
from extraction.text.tokens import cut_at, tokenize

TAGS = "OBIES"
AS_BIO = str.maketrans("SE", "BI")


def bioes(text: str, spans: Iterable[Span]) -> list[tuple[Span, str]]:
    """Gives each token of the text with its tag.

    Tokens are cut at the spans' edges, so nothing is lost.
    """
    spans = [Span(*span) for span in spans]
    tokens = cut_at(tokenize(text), spans)
    return list(zip(tokens, tags_from_spans(tokens, spans), strict=True))


def tags_from_spans(tokens: Sequence[tuple[int, int]], spans: Iterable[Span]) -> list[str]:
    """Gives each token its tag. A token that a span touches belongs to it.

    Of two spans that share a token, the first wins.
    """
    tags = ["O"] * len(tokens)
    starts = [start for start, _end in tokens]
    ends = [end for _start, end in tokens]
    first_untaken = 0
    for start, end in sorted(spans):
        first = bisect_right(ends, start)
        stop = bisect_left(starts, end)
        if first_untaken <= first < stop:
            length = stop - first
            tags[first:stop] = "S" if length == 1 else "B" + "I" * (length - 2) + "E"
            first_untaken = stop
    return tags


def tagged_runs(tags: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Yields the first and last token of each name. An I or E with no B before it starts a name."""
    first = None
    for index, tag in enumerate(tags):
        if first is not None and tag[0] in "OBS":
            yield first, index - 1
            first = None
        if first is None and tag[0] != "O":
            first = index
        if first is not None and tag[0] in "ES":
            yield first, index
            first = None
    if first is not None:
        yield first, len(tags) - 1


def spans_from_tags(tokens: Sequence[Span], tags: Sequence[str]) -> tuple[Span, ...]:
    """Reads BIO or BIOES tags, bare or with a type (`B-DF`)."""
    return tuple(Span(tokens[first][0], tokens[last][1]) for first, last in tagged_runs(tags))
