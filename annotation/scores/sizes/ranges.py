"""The range around an early size: the draft's own, until the team has a record to go by."""

from fractions import Fraction
from functools import cached_property

from annotation.counts.models import Count
from annotation.projects.models import Project
from counting.early import EarlySize, RangeBasis, by_history


class EarlySizes:
    """Ranges for any number of projects, from one reading of the team's record.

    The demo is no part of that.
    """

    @cached_property
    def history(self) -> list[tuple[Fraction, Fraction]]:
        """Each project's drafted size and its last signed one, by the same rule set."""
        counts = Count.objects.filter(
            project__is_demo=False, project__early_figure__low__isnull=False
        )
        rows = counts.order_by("pk").values_list(
            "project", "project__early_figure__size", "figures"
        )
        latest = {
            project_id: (Fraction(drafted), Fraction(figures["by_early_rules"]))
            for project_id, drafted, figures in rows
            # A project's first draft may have been stored while it was being signed.
            if "by_early_rules" in figures
        }
        return list(latest.values())

    def of(self, project: Project) -> EarlySize | None:
        if not hasattr(project, "early_figure"):
            return None
        figure = project.early_figure
        size = Fraction(figure.size)
        if figure.low is None or figure.high is None:
            return EarlySize(size, RangeBasis.UNMEASURED, size, rules=figure.rules)
        low = Fraction(figure.low)
        high = Fraction(figure.high)
        return by_history(
            EarlySize(size, RangeBasis.DRAFT, size, low, high, figure.rules), self.history
        )
