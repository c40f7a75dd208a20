"""The plain values that files, taggers and the server pass to one another."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_TEXT_LENGTH = 20_000
MAX_NAME_LENGTH = 200


class Span(NamedTuple):
    """A stretch of the user's own text, in code points, end excluded."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def is_clear_of(self, others: Iterable["Span"]) -> bool:
        return not any(self.overlaps(other) for other in others)

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def trimmed(self, text: str) -> "Span":
        """Gives the span without the white space at its ends."""
        piece = self.of(text)
        start = self.start + len(piece) - len(piece.lstrip())
        return Span(start, start + len(piece.strip()))


class Suggestion(NamedTuple):
    """A data function that a model found, and the chance that it is right."""

    start: int
    end: int
    confidence: float

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@dataclass(frozen=True, slots=True)
class Record:
    """One requirement. `spans` is None when nobody has labelled it, and empty when it has no DF."""

    text: str
    spans: tuple[Span, ...] | None = None
    id: str = ""
    project: str = ""
    module: str = ""
    place: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [span.of(self.text) for span in self.spans or ()]


def all_names(records: Iterable[Record]) -> Iterator[str]:
    """Yields every labelled name, as often as it is labelled."""
    for record in records:
        yield from record.names
