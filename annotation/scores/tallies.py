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
    row: Requirement | None = None
    is_near: bool = False
    function: Function | None = None


@dataclass
class ScoreTally:
    hits: int = 0
    misses: list[Miss] = field(default_factory=list)

    @property
    def score(self) -> Score:
        missed = sum(miss.is_missed for miss in self.misses)
        return Score(self.hits, len(self.misses) - missed, missed)

    @property
    def near(self) -> int:
        return sum(miss.is_near and not miss.is_missed for miss in self.misses)
