"""The plain values that files, taggers and the server pass to one another."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

MAX_TEXT_LENGTH = 20_000


class Span(NamedTuple):
    """A stretch of the user's own text, in code points, end excluded."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def of(self, text: str) -> str:
        return text[self.start : self.end]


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
