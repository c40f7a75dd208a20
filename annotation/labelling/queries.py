"""Requirements as experts see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.documents.labels.store import Labels, read_labels
from annotation.documents.models import Requirement, State
from annotation.documents.queries import get_requirement
from annotation.labelling.opinions import Opinion, read_opinions
from annotation.labelling.precedents import follow_precedents
from annotation.labelling.suggested import NAMES_NO_DATA, suggestions_of
from annotation.projects.access import require_role
from annotation.projects.comments.models import Comment
from annotation.projects.models import Project, Role
from annotation.projects.sight import sees_suggestions
from extraction.records import Span, Suggestion
from extraction.text import bioes, name_key


@dataclass
class LabelledRow:
    """A requirement with its labels, and the suggestions that nobody has turned down."""

    requirement: Requirement
    labels: Labels
    suggestions: list[Suggestion]
    waits_for_second: bool = False

    @property
    def offered(self) -> list[Suggestion]:
        labels = self.labels
        if labels.done:
            return []
        return [
            each
            for each in self.suggestions
            if each.span.is_clear_of(labels.spans) and each.span not in labels.dismissed
        ]

    @property
    def marks(self) -> list[Span | Suggestion]:
        return [*self.labels.spans, *self.offered]

    @property
    def tags(self) -> list[tuple[int, int, str]]:
        return [
            (start, end, tag)
            for (start, end), tag in bioes(self.requirement.text, self.labels.spans)
        ]

    @property
    def opinions(self) -> list[Opinion]:
        row = self.requirement
        return read_opinions([row])[row.pk] if row.state == State.DISPUTED else []

    @property
    def text_before(self) -> str | None:
        return self._neighbours.get(self.requirement.position - 1)

    @property
    def text_after(self) -> str | None:
        return self._neighbours.get(self.requirement.position + 1)

    @property
    def previous_text(self) -> str | None:
        row = self.requirement
        return row.previous.text if row.is_changed and row.previous else None

    @property
    def comments(self) -> int:
        return len(
            Comment.objects.filter(requirement=self.requirement.pk).order_by().values_list("pk")
        )

    @cached_property
    def _neighbours(self) -> dict[int, str]:
        row = self.requirement
        places = row.position - 1, row.position + 1
        rows = Requirement.objects.filter(
            project=row.project_id, position__in=places, is_current=True
        )
        return dict(rows.order_by().values_list("position", "text"))


def as_rows(user: User, project: Project, requirements: Sequence[Requirement]) -> list[LabelledRow]:
    """Adds to requirements the labels and suggestions that the user may see.

    Developers get bare text until they hand in their list. A blind row shows only the user's own
    opinion.
    """
    if not sees_suggestions(user, project):
        return [LabelledRow(row, Labels(), []) for row in requirements]
    labels = read_labels(row for row in requirements if row.is_touched and not row.is_double)
    labels |= read_labels((row for row in requirements if row.is_double), opinion_of=user)
    suggested = suggestions_to_show(project, requirements)
    half_done = with_one_opinion(project, [row.pk for row in requirements if row.is_double])
    return [
        LabelledRow(
            row,
            labels[row.pk].on(row),
            suggested.get(row.pk, []),
            waits_for_second=row.pk in half_done,
        )
        for row in requirements
    ]


def suggestions_to_show(
    project: Project, requirements: Sequence[Requirement]
) -> dict[int, list[Suggestion]]:
    """Gives each row's suggestions, without names rejected as no data. Blind rows get none."""
    rows = [row for row in requirements if not row.is_double]
    suggested = {row.pk: suggestions_of(row) for row in rows}
    suggested |= follow_precedents(project, [row for row in rows if row.state != State.DONE])
    keys: dict[tuple[int, Suggestion], str] = {}
    for row in rows:
        keys |= {(row.pk, each): name_key(each.span.of(row.text)) for each in suggested[row.pk]}
    if not keys:
        return suggested
    judged = project.names.filter(NAMES_NO_DATA, key__in=set(keys.values()))
    rejected = set(judged.order_by().values_list("key", flat=True))
    for (row_id, each), key in keys.items():
        if key in rejected:
            suggested[row_id].remove(each)
    return suggested


def with_one_opinion(project: Project, blind_ids: Sequence[int]) -> set[int]:
    if not blind_ids:
        return set()
    served = project.holds.filter(requirement__in=blind_ids, is_served=True)
    return set(served.values_list("requirement", flat=True))


@dataclass(frozen=True)
class RowList:
    """Requirements that become rows only for the slice that is asked for."""

    user: User
    project: Project
    requirements: QuerySet[Requirement]

    def __getitem__(self, part: slice) -> list[LabelledRow]:
        return as_rows(
            self.user, self.project, list(self.requirements.select_related("suggestions")[part])
        )


def open_row(expert: User, project: Project, requirement_id: int) -> LabelledRow:
    require_role(expert, project, Role.EXPERT)
    row = get_requirement(project, requirement_id)
    return as_rows(expert, project, [row])[0]
