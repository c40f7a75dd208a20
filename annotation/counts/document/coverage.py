"""Which passages the count rests on, and which it leaves untouched."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from annotation.counts.document.viewer import Viewer
from annotation.documents.models import Import, StoredPassage
from annotation.documents.passages.queries import is_out_of_scope
from annotation.review.functions.models import Function
from extraction.formats import PassageKind

# A heading that is no requirement asks for nothing, so nothing need rest on it.
IS_ONLY_A_TITLE = Q(kind=PassageKind.HEADING.value, requirement=None)
BAR = '<svg class="bar" viewBox="0 0 {} 1" preserveAspectRatio="none" aria-hidden="true">{}</svg>'


class Coverage(models.TextChoices):
    COUNTED = "counted", _("Counted")
    UNCOVERED = "uncovered", _("Behind no function")
    BLIND = "blind", _("Labelled blind")
    OUT = "out", _("Out of scope")


def with_coverage(viewer: Viewer, passages: QuerySet[StoredPassage]) -> QuerySet[Any]:
    """Gives each passage a `coverage`, which is empty for a title in scope or if it is hidden."""
    # The first that holds decides.
    cases = [When(is_out_of_scope(), then=Value(Coverage.OUT.value))]
    if viewer.sees_functions:
        if not viewer.sees_blind_rows:
            cases.append(When(requirement__is_double=True, then=Value(Coverage.BLIND.value)))
        resting = Function.objects.counted().filter(
            evidence__passage=OuterRef("pk"), evidence__is_detached=False
        )
        cases.append(When(Exists(resting), then=Value(Coverage.COUNTED.value)))
        cases.append(When(~IS_ONLY_A_TITLE, then=Value(Coverage.UNCOVERED.value)))
    return passages.annotate(coverage=Case(*cases, default=Value("")))


@dataclass(frozen=True)
class CoverageTally:
    """How many passages of a section or a document have each coverage."""

    passages: Mapping[Coverage, int]

    @property
    def total(self) -> int:
        return sum(self.passages.values())

    @property
    def uncovered(self) -> int:
        return self.passages[Coverage.UNCOVERED]

    @property
    def legend(self) -> list[tuple[Coverage, int]]:
        """Each coverage with its passages. Blind rows are named only if there are any."""
        return [
            (coverage, passages)
            for coverage, passages in self.passages.items()
            if passages or coverage != Coverage.BLIND
        ]

    @property
    def bar(self) -> SafeString:
        """Draws a stretch for each coverage. A template is slow at the hundreds in an outline."""
        stretches = ""
        start = 0
        for coverage, passages in self.passages.items():
            if passages:
                stretches += f'<rect class="{coverage}" x="{start}" width="{passages}" height="1"/>'
            start += passages
        # It holds only numbers and the names of coverages.
        return mark_safe(BAR.format(self.total or 1, stretches))


class CoverageMap:
    """The coverage of a whole version, read in one query."""

    def __init__(self, viewer: Viewer, version: Import) -> None:
        self.indexes: dict[Coverage, list[int]] = {coverage: [] for coverage in Coverage}
        passages = with_coverage(viewer, version.passages.all())
        for index, coverage in passages.values_list("index", "coverage"):
            if coverage:
                self.indexes[coverage].append(index)

    @property
    def whole(self) -> CoverageTally:
        return CoverageTally({coverage: len(indexes) for coverage, indexes in self.indexes.items()})

    def between(self, first: int, last: int) -> CoverageTally:
        """Tallies the passages from one index to another, both included."""
        passages = {}
        for coverage, indexes in self.indexes.items():
            passages[coverage] = bisect_right(indexes, last) - bisect_left(indexes, first)
        return CoverageTally(passages)
