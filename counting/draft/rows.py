"""What a draft is made of."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from counting.counts import Count, total
from counting.functions import Function, Kind
from extraction.marking.statements import Statement
from extraction.records import Span
from extraction.text.quoting import quotation_round

MOST_EVIDENCE = 5


class QuotedText(NamedTuple):
    """One piece of a row's evidence."""

    text: str
    """A sentence, a cell or a heading, as written."""
    passage: int
    """The position of its passage, counted through the documents in the order given."""


class FileUse(NamedTuple):
    """A file that a transaction reads or writes."""

    file: str
    """The name of the file's row."""
    writes: bool


@dataclass(frozen=True, slots=True)
class DraftRow:
    """A logical file or a transaction that the documents seem to ask for."""

    name: str
    kind: Kind
    confidence: float
    module: tuple[str, ...] = ()
    evidence: tuple[QuotedText, ...] = ()
    """The best first."""
    names: tuple[str, ...] = ()
    """Of a file: every spelling and alias, its own name first."""
    subgroups: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    owner: str = ""
    """Of an EIF: the system that keeps it."""
    uses: tuple[FileUse, ...] = ()

    def as_function(self) -> Function:
        """Gives the row as the rules of counting read it."""
        return Function(
            self.name,
            self.kind,
            aliases=self.names[1:],
            uses=tuple(use.file for use in self.uses),
            owner=self.owner,
            modules=self.module,
            description=self.evidence[0].text if self.evidence else "",
        )


@dataclass(frozen=True, slots=True)
class Draft:
    """A count that nobody has reviewed."""

    rules: str
    """The id of the rule set that gives its size."""
    functions: tuple[DraftRow, ...]
    perhaps: tuple[DraftRow, ...]
    """Less likely candidates, the likeliest first. They are not counted."""
    spread: tuple[float, float]
    """The ends of the range, as shares of the size."""

    @property
    def count(self) -> Count:
        return Count(self.rules, tuple(row.as_function() for row in self.functions))

    @property
    def unadjusted(self) -> Fraction:
        return total(self.count).unadjusted

    @property
    def range(self) -> tuple[int, int]:
        """The lowest and the highest size that a review is likely to arrive at."""
        size = self.unadjusted
        low, high = self.spread
        return round(size * low), round(size * high)


def quoted_round(statement: Statement, span: Span) -> QuotedText:
    """Quotes the statement, or as much of a long one as stands round the span."""
    words = quotation_round(statement.text, span.start)
    return QuotedText(words.of(statement.text), statement.passage)


def distinct_evidence(best_first: list[QuotedText]) -> tuple[QuotedText, ...]:
    """Keeps the best few quotations, and each text once."""
    by_text: dict[str, QuotedText] = {}
    for evidence in best_first:
        by_text.setdefault(evidence.text, evidence)
    return tuple(by_text.values())[:MOST_EVIDENCE]
