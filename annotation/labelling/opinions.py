"""What each expert said of a row that two label blind."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.documents.labels.models import Annotation
from annotation.documents.labels.store import as_spans
from annotation.documents.models import Requirement, State
from annotation.projects.models import Project
from extraction.records import Span


class Opinion(NamedTuple):
    author: str
    spans: tuple[Span, ...]


def unsettled_rows(project: Project) -> str:
    """Says why the review cannot end yet, if some blind labels are not settled."""
    rows = project.requirements.current()
    if rows.filter(state=State.DISPUTED).exists():
        return _("Some requirements are in dispute. Settle them on the Agreement page first.")
    if project.holds.filter(is_served=True, requirement__is_current=True).exists():
        return _(
            "Some requirements wait for a second expert. Finish them, or turn double labelling off."
        )
    return ""


def read_opinions(rows: Iterable[Requirement]) -> dict[int, list[Opinion]]:
    """The finished blind annotations of each row."""
    finished = Annotation.objects.filter(
        requirement__in=[row.pk for row in rows], is_blind=True, is_done=True
    )
    in_order = finished.order_by("requirement", "author__username")
    values = in_order.values_list("requirement", "author__username", "labels__start", "labels__end")
    spans: dict[tuple[int, str], list[tuple[int, int]]] = {}
    for row_id, author, start, end in values:
        own = spans.setdefault((row_id, author), [])
        if start is not None:
            own.append((start, end))
    opinions = defaultdict(list)
    for (row_id, author), own in spans.items():
        opinions[row_id].append(Opinion(author, as_spans(own)))
    return opinions
