"""The range around an early size: the draft's own, until the team has a record to go by."""

from fractions import Fraction
from functools import cached_property

from django.db.models import Q

from annotation.counts.models import SignedCount
from annotation.projects.models import Project
from counting.early import EarlySize, RangeBasis, by_history

# For rows with a project. The demo and deleted projects say nothing of the team's drafts.
IN_TEAMS_RECORD = Q(project__is_demo=False, project__purge_at=None)


class EarlySizes:
    """Gives ranges for any number of projects, from one reading of the team's record."""

    @cached_property
    def history(self) -> list[tuple[Fraction, Fraction]]:
        """Each project's drafted size and its last signed one, by the same rule set."""
        counts = SignedCount.objects.filter(
            IN_TEAMS_RECORD, project__early_figure__low__isnull=False
        )
        rows = counts.order_by("pk").values_list(
            "project", "project__early_figure__size", "figures"
        )
        latest = {}
        for project_id, drafted, figures in rows:
            # A project's first draft may have been stored while it was being signed.
            if "by_early_rules" in figures:
                latest[project_id] = (Fraction(drafted), Fraction(figures["by_early_rules"]))
        return list(latest.values())

    def of(self, project: Project) -> EarlySize | None:
        if not hasattr(project, "early_figure"):
            return None
        figure = project.early_figure
        size = Fraction(figure.size)
        if figure.low is None or figure.high is None:
            return EarlySize(size, RangeBasis.UNMEASURED, likely=size, rules=figure.rules)
        low = Fraction(figure.low)
        high = Fraction(figure.high)
        by_draft = EarlySize(
            size, RangeBasis.DRAFT, likely=size, low=low, high=high, rules=figure.rules
        )
        return by_history(by_draft, self.history)
