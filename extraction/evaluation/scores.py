"""Precision, recall and F1, kept as counts so that they add."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from extraction.records import Record, Span, Suggestion
from extraction.text import name_key, name_stem, similarity, tokenize
from extraction.text.tags import AS_BIO, tags_from_spans

FUZZY_SIMILARITY = 0.6
Found = Sequence[Sequence[Span | Suggestion]]


@dataclass(frozen=True, slots=True)
class Score:
    """A ratio is None where there is nothing to divide by."""

    tp: int = 0
    fp: int = 0
    fn: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.tp + other.tp, self.fp + other.fp, self.fn + other.fn)

    def __radd__(self, zero: int) -> "Score":
        """Lets `sum` start from 0."""
        return self

    @property
    def precision(self) -> float | None:
        return _ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float | None:
        return _ratio(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> float | None:
        return _ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def score_names(right: Iterable[str], found: Iterable[str], *, fuzzy: bool = False) -> Score:
    """Each name counts once.

    With `fuzzy`, a near name may stand for one right name, the nearest pairs first.
    """
    missed, extra = set(map(name_key, right)), set(map(name_key, found))
    hits = len(missed & extra)
    missed, extra = missed - extra, extra - missed
    if fuzzy:
        for nearness, one, other in sorted(
            ((similarity(a, b), a, b) for a in missed for b in extra), reverse=True
        ):
            if nearness >= FUZZY_SIMILARITY and one in missed and other in extra:
                hits, missed, extra = hits + 1, missed - {one}, extra - {other}
    return Score(hits, len(extra), len(missed))


def names_in(text: str, spans: Iterable[Span | Suggestion]) -> list[str]:
    return [text[span.start : span.end] for span in spans]


def labelled_only(records: Sequence[Record], found: Found) -> tuple[list[Record], Found]:
    pairs = [
        (record, own)
        for record, own in zip(records, found, strict=True)
        if record.spans is not None
    ]
    return [record for record, _ in pairs], [own for _, own in pairs]


def score_each(records: Sequence[Record], found: Found, *, fuzzy: bool = False) -> list[Score]:
    return [
        score_names(record.names, names_in(record.text, spans), fuzzy=fuzzy)
        for record, spans in zip(records, found, strict=True)
    ]


def score_rows(records: Sequence[Record], found: Found, *, fuzzy: bool = False) -> Score:
    """By the names in each requirement, as the DEX paper does."""
    return sum(score_each(records, found, fuzzy=fuzzy), Score())


def score_distinct(records: Sequence[Record], found: Found) -> Score:
    """By the distinct DFs of each project, which set its price. Aliases are one DF."""
    right: dict[str, set[str]] = defaultdict(set)
    named: dict[str, set[str]] = defaultdict(set)
    for record, spans in zip(records, found, strict=True):
        right[record.project].update(map(name_stem, record.names))
        named[record.project].update(map(name_stem, names_in(record.text, spans)))
    return sum((score_names(right[project], named[project]) for project in right), Score())


def token_weighted_f1(records: Sequence[Record], found: Found) -> float | None:
    """SDTR's measure: the F1 of the tags B, I and O, weighted by their tokens.

    Counting O makes it flattering.
    """
    pairs: Counter[tuple[str, str]] = Counter()
    for record, spans in zip(records, found, strict=True):
        tokens = tokenize(record.text)
        sides = (record.spans or (), [Span(span.start, span.end) for span in spans])
        right, given = ("".join(tags_from_spans(tokens, side)).translate(AS_BIO) for side in sides)
        pairs.update(zip(right, given, strict=True))
    weighted = 0.0
    for tag in "BIO":
        support, tagged = (
            sum(count for pair, count in pairs.items() if pair[side] == tag) for side in (0, 1)
        )
        weighted += support * (_ratio(2 * pairs[tag, tag], support + tagged) or 0)
    return weighted / pairs.total() if pairs else None
