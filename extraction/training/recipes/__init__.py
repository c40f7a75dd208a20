"""How a pipeline is trained: as the papers print it, or our way."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from extraction.evaluation.scores import Score
from extraction.messages import gettext_noop
from extraction.methods import PAPERS
from extraction.pipeline import Pipeline
from extraction.records import Record, all_names
from extraction.starter import starter_files
from extraction.taggers import Setup
from extraction.text import name_key
from extraction.training.holdout import is_held_out

NO_KENLM = gettext_noop("KenLM is not installed, so the language model was left out.")


@dataclass(frozen=True)
class TrainingSet:
    """All that there is to learn from in one language."""

    tagger: str
    setup: Setup
    labelled: Sequence[Record]
    unlabelled: Sequence[Record] = ()
    dictionary: Sequence[str] = ()

    @property
    def uses_starter(self) -> bool:
        if self.tagger in PAPERS or not self.setup.parameters.starter:
            return False
        return bool(starter_files(self.setup.language))

    @property
    def size(self) -> int:
        """Its share of the work. It is never 0."""
        return len(self.labelled) + len(self.unlabelled) + 1

    def split(self) -> tuple[list[Record], list[Record]]:
        """Gives the labels that a trial learns from, and those held out.

        None is held out if none would be left.
        """
        kept = [record for record in self.labelled if not is_held_out(record.text)]
        if not (kept or self.uses_starter):
            return list(self.labelled), []
        return kept, [record for record in self.labelled if is_held_out(record.text)]

    def limited_to(self, labelled: Sequence[Record]) -> "TrainingSet":
        """Gives the same with only these labels.

        The dictionary often holds the names of the others, so it loses those that are theirs alone.
        """
        hidden = _name_keys(self.labelled) - _name_keys(labelled)
        dictionary = [name for name in self.dictionary if name_key(name) not in hidden]
        return replace(self, labelled=labelled, dictionary=dictionary)

    @property
    def names(self) -> list[str]:
        return [*self.dictionary, *all_names(self.labelled)]


def _name_keys(records: Sequence[Record]) -> set[str]:
    return set(map(name_key, all_names(records)))


class Stage(NamedTuple):
    """One stage of training, and whether the model kept it.

    The scores are on held-out labels, and None where the two were not compared.
    """

    name: str
    kept: bool
    f1_with: float | None = None
    f1_without: float | None = None


@dataclass
class TrainingResult:
    """One language's pipeline, with what the model's summary says of its training."""

    pipeline: Pipeline
    stages: list[Stage]
    trial: Pipeline | None = None
    held_out_rows: int = 0
    held_out: Score = field(default_factory=Score)
    unlabelled: int = 0
    starter: int = 0
    """How many rows of the starter corpus it learned from."""
    notes: list[str] = field(default_factory=list)
