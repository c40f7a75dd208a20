"""What is scored, and the count of its hits and misses."""

from dataclasses import dataclass, field

from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.documents.models import Requirement
from annotation.review.functions.models import Function
from annotation.review.models import Name
from extraction.evaluation.scores import Score


class ScoredSide(models.TextChoices):
    MODEL = "model", _("Model")
    ALONE = "alone", _("Developers alone")
    TOGETHER = "together", _("Developers with the model")


class Basis(models.TextChoices):
    DISTINCT = "distinct", _("Files")
    TRANSACTIONS = "transactions", _("Transactions")
    ROWS = "rows", _("Per requirement")


@dataclass(frozen=True)
class Miss:
    """What should not have been given, or with `is_missed` what should have."""

    name: str
    is_missed: bool
    item: Name | None = None
    """The stored name, if the project has it."""
    row: Requirement | None = None
    is_near: bool = False
    """It is a wrong name for a right function, or the function that such a name meant."""
    function: Function | None = None


@dataclass
class ScoreTally:
    hits: int = 0
    misses: list[Miss] = field(default_factory=list)

    @property
    def wrong(self) -> list[Miss]:
        return [miss for miss in self.misses if not miss.is_missed]

    @property
    def score(self) -> Score:
        wrong = len(self.wrong)
        return Score(tp=self.hits, fp=wrong, fn=len(self.misses) - wrong)

    @property
    def near(self) -> int:
        """How many of the wrong names an expert corrected."""
        return len([miss for miss in self.wrong if miss.is_near])


Tallies = dict[tuple[str, str], ScoreTally]
"""By side and basis."""
