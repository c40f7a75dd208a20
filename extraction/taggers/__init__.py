"""The taggers, all behind one interface."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import ClassVar, Protocol, Self, runtime_checkable

from extraction.methods import TAGGERS
from extraction.parameters import Parameters
from extraction.progress import Progress, silent
from extraction.records import Record, Suggestion


@dataclass(frozen=True)
class Setup:
    """What a tagger is told, as against what it learns."""

    language: str
    parameters: Parameters = field(default_factory=Parameters)
    words: tuple[str, ...] = ()
    """Business words that the tokeniser must not split."""


class Tagger(Protocol):
    name: ClassVar[str]

    @property
    def setup(self) -> Setup: ...

    def fit(self, records: Sequence[Record], progress: Progress = silent) -> Self:
        """Gives a new tagger that has learned from `records`; this one stays as it is."""

    def predict(self, texts: Sequence[str], progress: Progress = silent) -> list[list[Suggestion]]:
        """Finds the candidates in each of one project's texts. They may overlap."""

    def save(self) -> dict[str, bytes]:
        """Gives what it has learned, by file name."""

    def load(self, files: Mapping[str, bytes]) -> Self:
        """Gives a new tagger that knows what `save` gave."""


class WarmTagger(Tagger, Protocol):
    """`crf` and `encoder` take labelled records only, and carry on from what they already know.

    The papers' taggers start afresh each time, and bootstrap from any unlabelled records
    themselves.
    """

    def fit(
        self, records: Sequence[Record], progress: Progress = silent, effort: float = 1.0
    ) -> Self:
        """`effort` scales the number of passes, and less steeply the size of each step."""


@runtime_checkable
class BlendingTagger(Protocol):
    """A tagger whose weights can be averaged with those that it carried on from."""

    def blend(self, origin: Self, share: float) -> Self:
        """Gives a new tagger that lies `share` of the way from this one back to `origin`."""


def new_tagger(name: str, setup: Setup) -> Tagger:
    """Makes an untrained tagger, and imports only that tagger's libraries."""
    tagger_class = resolve_name(f"{__name__}.{TAGGERS[name]}")
    return tagger_class(setup)
