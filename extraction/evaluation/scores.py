"""Precision, recall and F1, kept as counts so that they add."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product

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
    """Scores the names that were found against the right ones. Each name counts once.

    With `fuzzy`, a near name may stand for one right name.
    """
    right_keys = set(map(name_key, right))
    found_keys = set(map(name_key, found))
    hits = len(right_keys & found_keys)
    if fuzzy:
        hits += _count_near_pairs(right_keys - found_keys, found_keys - right_keys)
    return Score(tp=hits, fp=len(found_keys) - hits, fn=len(right_keys) - hits)


def _count_near_pairs(missed: set[str], extra: set[str]) -> int:
    """Pairs off names that are alike, the nearest first, and takes them out of both sets."""
    pairs = [(similarity(one, other), one, other) for one, other in product(missed, extra)]
    count = 0
    for nearness, one, other in sorted(pairs, reverse=True):
        if nearness >= FUZZY_SIMILARITY and one in missed and other in extra:
            missed.remove(one)
            extra.remove(other)
            count += 1
    return count


def names_in(text: str, spans: Iterable[Span | Suggestion]) -> list[str]:
    return [text[span.start : span.end] for span in spans]


def labelled_only(records: Sequence[Record], found: Found) -> tuple[list[Record], Found]:
    """Keeps the records that have labels, and what was found in them."""
    labelled = []
    found_in_labelled = []
    for record, in_record in zip(records, found, strict=True):
        if record.spans is not None:
            labelled.append(record)
            found_in_labelled.append(in_record)
    return labelled, found_in_labelled


def score_each(records: Sequence[Record], found: Found, *, fuzzy: bool = False) -> list[Score]:
    return [
        score_names(record.names, names_in(record.text, spans), fuzzy=fuzzy)
        for record, spans in zip(records, found, strict=True)
    ]


def score_rows(records: Sequence[Record], found: Found, *, fuzzy: bool = False) -> Score:
    """Scores by the names in each requirement, as the DEX paper does."""
    return sum(score_each(records, found, fuzzy=fuzzy), Score())


def score_distinct(records: Sequence[Record], found: Found) -> Score:
    """Scores by the distinct DFs of each project, which set its price. Aliases are one DF."""
    right: dict[str, set[str]] = defaultdict(set)
    named: dict[str, set[str]] = defaultdict(set)
    for record, spans in zip(records, found, strict=True):
        right[record.project].update(map(name_stem, record.names))
        named[record.project].update(map(name_stem, names_in(record.text, spans)))
    return sum((score_names(right[project], named[project]) for project in right), Score())


def _bio_tags(tokens: Sequence[Span], spans: Sequence[Span]) -> str:
    return "".join(tags_from_spans(tokens, spans)).translate(AS_BIO)


def token_weighted_f1(records: Sequence[Record], found: Found) -> float | None:
    """SDTR's measure: the F1 of the tags B, I and O, weighted by their tokens.

    Counting O makes it flattering.
    """
    true_counts: Counter[str] = Counter()
    found_counts: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    for record, spans in zip(records, found, strict=True):
        tokens = tokenize(record.text)
        true_tags = _bio_tags(tokens, record.spans or ())
        found_tags = _bio_tags(tokens, [Span(span.start, span.end) for span in spans])
        true_counts.update(true_tags)
        found_counts.update(found_tags)
        agreed.update(one for one, other in zip(true_tags, found_tags, strict=True) if one == other)
    if not true_counts:
        return None
    weighted = 0.0
    for tag in "BIO":
        f1 = _ratio(2 * agreed[tag], true_counts[tag] + found_counts[tag]) or 0
        weighted += true_counts[tag] * f1
    return weighted / true_counts.total()
