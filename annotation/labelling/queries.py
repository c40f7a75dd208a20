"""Requirements as experts see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.documents.labels.store import Labels, read_labels
from annotation.documents.models import Requirement, State
from annotation.documents.queries import get_requirement
from annotation.labelling.opinions import Opinion, read_opinions
from annotation.labelling.precedents import follow_precedents
from annotation.labelling.suggested import NAMES_NO_DATA, suggestions_of
from annotation.prepared import Given, GivenIds, GivenTexts, PreparedQuery
from annotation.projects.access import require_role
from annotation.projects.comments.models import Comment
from annotation.projects.models import Project, Role
from annotation.projects.sight import sees_suggestions
from extraction.records import Span, Suggestion
from extraction.text import bioes, name_key

COMMENTS = PreparedQuery(Comment.objects.filter(requirement=Given("row")).order_by().values("pk"))
IN_READING_ORDER = PreparedQuery(
    Requirement.objects.filter(pk__in=GivenIds("ids")).select_related("suggestions")
)
TEXTS_AT = PreparedQuery(
    Requirement.objects.current()
    .filter(project=Given("project"), position__in=GivenIds("positions"))
    .order_by()
    .values_list("position", "text")
)


class StateBadge(NamedTuple):
    label: str
    tone: str = ""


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

    @cached_property
    def badge(self) -> StateBadge:
        """How the list of requirements shows its state."""
        row = self.requirement
        if row.state == State.DONE:
            label = _("Done") if self.labels.spans else _("No DF")
            return StateBadge(f"✓ {label}", "good")
        if self.waits_for_second:
            return StateBadge(_("Waits for a second expert"))
        if row.is_changed:
            return StateBadge(_("Changed"), "warn")
        if row.state == State.DISPUTED:
            return StateBadge(str(State.DISPUTED.label), "warn")
        return StateBadge(str(State.OPEN.label))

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
        return len(COMMENTS.all(row=self.requirement.pk))

    @cached_property
    def _neighbours(self) -> dict[int, str]:
        row = self.requirement
        positions = [row.position - 1, row.position + 1]
        return dict(TEXTS_AT.all(project=row.project_id, positions=positions))


def as_rows(
    user: User, project: Project, requirements: Sequence[Requirement], *, for_editing: bool = True
) -> list[LabelledRow]:
    """Adds to requirements the labels and suggestions that the user may see.

    Developers get bare text until they hand in their list. A blind row shows only the user's own
    opinion. A finished row needs its suggestions only `for_editing`.
    """
    if not sees_suggestions(user, project):
        return [LabelledRow(row, Labels(), []) for row in requirements]
    labels = read_labels(row for row in requirements if row.is_touched and not row.is_double)
    labels |= read_labels((row for row in requirements if row.is_double), opinion_of=user)
    with_suggestions = [row for row in requirements if for_editing or row.state != State.DONE]
    suggested = suggestions_to_show(project, with_suggestions)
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
    rejected = set(rejected_names_query().all(project=project.pk, keys=set(keys.values())))
    for (row_id, each), key in keys.items():
        if key in rejected:
            suggested[row_id].remove(each)
    return suggested


@cache
def rejected_names_query() -> PreparedQuery[str]:
    """Picks, of some names' keys, those of names that were judged to be no data."""
    # Names belong to the review, which this room does not import.
    names = Project.names.field.model._default_manager.filter(NAMES_NO_DATA)
    wanted = names.filter(project=Given("project"), key__in=GivenTexts("keys"))
    return PreparedQuery(wanted.order_by().values_list("key", flat=True))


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
        ids = list(self.requirements.values_list("pk", flat=True)[part])
        rows = IN_READING_ORDER.all(ids=ids) if ids else []
        return as_rows(self.user, self.project, rows, for_editing=False)


def open_row(expert: User, project: Project, requirement_id: int) -> LabelledRow:
    require_role(expert, project, Role.EXPERT)
    row = get_requirement(project, requirement_id)
    return as_rows(expert, project, [row])[0]
