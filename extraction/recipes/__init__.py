"""How a pipeline is trained: as the papers print it, or our way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from extraction.evaluation.scores import Score
from extraction.holdout import is_held_out
from extraction.messages import gettext_noop
from extraction.pipeline import Pipeline
from extraction.records import Record
from extraction.taggers import Setup

NO_KENLM = gettext_noop("KenLM is not installed, so the language model was left out.")


@dataclass(frozen=True)
class Lesson:
    """All that there is to learn from in one language."""

    tagger: str
    setup: Setup
    labelled: Sequence[Record]
    unlabelled: Sequence[Record] = ()
    dictionary: Sequence[str] = ()

    def split(self) -> tuple[list[Record], list[Record]]:
        """The labels that a trial learns from, and those held out. None is held out if none would be left."""
        sides: tuple[list[Record], list[Record]] = [], []
        for record in self.labelled:
            sides[is_held_out(record.text)].append(record)
        return (
            sides if sides[0] or (self.tagger in ("crf", "encoder") and self.setup.parameters.starter) else sides[::-1]
        )


class Stage(NamedTuple):
    """The scores are on held-out labels, and None where the two were not compared."""

    name: str
    kept: bool
    f1_with: float | None = None
    f1_without: float | None = None


@dataclass
class Outcome:
    pipeline: Pipeline
    stages: list[Stage]
    trial: Pipeline | None = None
    held_out_rows: int = 0
    held_out: Score = field(default_factory=Score)
    unlabelled: int = 0
    starter: int = 0
    notes: list[str] = field(default_factory=list)
