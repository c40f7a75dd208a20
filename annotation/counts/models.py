"""A project's terms, its early size and its signed counts.

Values of the `counting` package are kept as `counting.stored` writes them: exact and versioned.
"""

from fractions import Fraction
from functools import cached_property
from typing import Any

from django.db import models

from annotation.accounts.models import User
from annotation.projects.models import Project
from counting import counts
from counting.cost import CostParameters
from counting.report.record import CountRecord
from counting.rulesets import china, nesma
from counting.stored import from_json

LARGE_COLUMNS = ("content", "record", "sources")
"""Those of a signed count that a list of counts need not read."""


class CountTerms(models.Model):
    """How a project's next count is to be sized and priced."""

    project = models.OneToOneField(
        Project, models.CASCADE, primary_key=True, related_name="count_terms"
    )
    rules = models.CharField(max_length=40, default=china.ESTIMATED.id)
    profile = models.JSONField(
        null=True, help_text="A copy of the price profile that was chosen. Null for no price."
    )
    cost = models.JSONField(default=dict, help_text="Each cost factor that was set, by its key.")
    vaf = models.JSONField(default=list, help_text="IFPUG's 14 ratings, or none.")
    unused_vaf = models.JSONField(default=list, help_text="The ratings while they do not apply.")
    notes = models.JSONField(default=dict, help_text="Purpose, scope, boundary and assumptions.")

    @property
    def ratings(self) -> list[int]:
        """The VAF ratings, whether or not they are in use."""
        return self.vaf or self.unused_vaf

    @property
    def chosen_prices(self) -> CostParameters | None:
        return None if self.profile is None else from_json(CostParameters, self.profile)

    @property
    def prices(self) -> CostParameters | None:
        """The chosen profile's, with the project's own factors."""
        chosen = self.chosen_prices
        return chosen.with_own(self.cost) if chosen else None


class EarlyFigure(models.Model):
    """The size of a project's draft count, with its range.

    It stays as it was at the first verdict, to be compared later. One with no range was stored by
    release 0.1, and is the indicative size of the suggested names.
    """

    project = models.OneToOneField(
        Project, models.CASCADE, primary_key=True, related_name="early_figure"
    )
    rules = models.CharField(max_length=40, default=nesma.INDICATIVE.id)
    size = models.DecimalField(max_digits=12, decimal_places=2)
    low = models.PositiveIntegerField(null=True)
    high = models.PositiveIntegerField(null=True)


class SignedCount(models.Model):
    """One signed version of a project's count."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="counts")
    number = models.PositiveIntegerField()
    revision = models.PositiveIntegerField(help_text="The revision of the baseline that it made.")
    signed_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    signed_at = models.DateTimeField(auto_now_add=True)
    rules = models.CharField(max_length=40)
    figures = models.JSONField(
        help_text="Its totals as fractions, for pages that show no functions."
    )
    notes = models.JSONField()
    content = models.JSONField(help_text="Its functions, rule set and parameters.")
    record = models.JSONField(default=dict, help_text="All else that its report says.")
    sources = models.JSONField(
        default=list,
        help_text="Before release 0.3: for each function, the ids of its requirements.",
    )

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_count_per_number")
        ]

    def save(self, *args: Any, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("A signed count never changes. Sign a new version.")
        super().save(*args, **options)

    @cached_property
    def signed(self) -> counts.Count:
        return from_json(counts.Count, self.content)

    @cached_property
    def recorded(self) -> CountRecord:
        return from_json(CountRecord, self.record)

    def _figure(self, name: str) -> Fraction | None:
        return Fraction(self.figures[name]) if name in self.figures else None

    @property
    def size(self) -> Fraction:
        return Fraction(self.figures["unadjusted"])

    @property
    def claimed(self) -> Fraction | None:
        """The size of the developers' lists, if they had types."""
        return self._figure("claimed")

    @property
    def size_by_early_rules(self) -> Fraction | None:
        """Its size by the rule set of the project's early size, if there was one at signing."""
        return self._figure("by_early_rules")

    @property
    def cost(self) -> Fraction | None:
        return self._figure("cost")

    @property
    def currency(self) -> str:
        return self.figures.get("currency", "")

    @property
    def overclaim(self) -> float | None:
        """How far the developers' size was above the signed one, as a share of it."""
        if self.claimed is None or not self.size:
            return None
        return float(self.claimed / self.size - 1)
