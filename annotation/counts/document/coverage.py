"""Which passages the count rests on, and which it leaves untouched."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import models
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.utils.translation import gettext_lazy as _

from annotation.counts.document.viewer import Viewer
from annotation.documents.models import Import, StoredPassage
from annotation.review.functions.models import Function
from extraction.formats import PassageKind

# A heading that is no requirement asks for nothing, so nothing need rest on it.
IS_ONLY_A_TITLE = Q(kind=PassageKind.HEADING.value, requirement=None)


class Coverage(models.TextChoices):
    COUNTED = "counted", _("Counted")
    UNCOVERED = "uncovered", _("Behind no function")
    BLIND = "blind", _("Labelled blind")
    OUT = "out", _("Out of scope")


def with_coverage(viewer: Viewer, passages: QuerySet[StoredPassage]) -> QuerySet[Any]:
    """Gives each passage a `coverage`, which is empty for a title or if it may not be seen."""
    is_out = Q(in_scope=False) & ~IS_ONLY_A_TITLE
    cases = [When(is_out, then=Value(Coverage.OUT.value)), When(in_scope=False, then=Value(""))]
    if viewer.sees_functions:
        if not viewer.sees_blind_rows:
            cases.append(When(requirement__is_double=True, then=Value(Coverage.BLIND.value)))
        resting = Function.objects.counted().filter(
            evidence__passage=OuterRef("pk"), evidence__is_detached=False
        )
        cases.append(When(Exists(resting), then=Value(Coverage.COUNTED.value)))
        cases.append(When(~IS_ONLY_A_TITLE, then=Value(Coverage.UNCOVERED.value)))
    return passages.annotate(coverage=Case(*cases, default=Value("")))


class Share(NamedTuple):
    """One stretch of a bar of coverage, which is as long as its passages are many."""

    coverage: Coverage
    passages: int
    start: int


@dataclass(frozen=True)
class Tally:
    """How many passages of a section or a document have each coverage."""

    passages: Mapping[str, int]

    @property
    def total(self) -> int:
        return sum(self.passages.values())

    @property
    def shares(self) -> list[Share]:
        shares = []
        start = 0
        for coverage in Coverage:
            shares.append(Share(coverage, self.passages[coverage], start))
            start += self.passages[coverage]
        return shares


class CoverageMap:
    """The coverage of a whole version, read in one query."""

    def __init__(self, viewer: Viewer, version: Import) -> None:
        self.indexes: dict[str, list[int]] = defaultdict(list)
        passages = with_coverage(viewer, version.passages.all())
        for index, coverage in passages.values_list("index", "coverage"):
            self.indexes[coverage].append(index)

    @property
    def whole(self) -> Tally:
        return Tally({each: len(self.indexes[each]) for each in Coverage.values})

    def between(self, first: int, last: int) -> Tally:
        return Tally({each: _among(self.indexes[each], first, last) for each in Coverage.values})


def _among(indexes: Sequence[int], first: int, last: int) -> int:
    return bisect_right(indexes, last) - bisect_left(indexes, first)
