"""Finding requirements."""

from django.db.models import Exists, OuterRef, Q
from django.http import Http404
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.documents.labels.models import Annotation, Label
from annotation.documents.lookups import contains
from annotation.documents.models import Requirement, RequirementQuerySet, State
from annotation.documents.text_filters import id_ranges_to_search, in_id_ranges
from annotation.errors import Refused
from annotation.prepared import Given, PreparedQuery
from annotation.projects.access import require_member
from annotation.projects.models import Project
from annotation.projects.sight import require_sight
from extraction.text import name_key

HAS_LABEL = Exists(
    Label.objects.filter(annotation__requirement=OuterRef("pk"), annotation__is_blind=False)
)
STATES = {
    **{state.value: (state.label, Q(state=state)) for state in State},
    "no-df": (_("Done, no DF"), Q(~HAS_LABEL, state=State.DONE)),
    "changed": (_("Changed since labelled"), Q(previous__isnull=False) & ~Q(state=State.DONE)),
}
CONFIDENCES = {
    "low": (_("Below 60%"), Q(suggestions__confidence__lt=0.6)),
    "medium": (
        _("60% to 90%"),
        Q(suggestions__confidence__gte=0.6, suggestions__confidence__lt=0.9),
    ),
    # xgettext:no-python-format
    "high": (_("90% or more"), Q(suggestions__confidence__gte=0.9)),
}
REQUIREMENT = PreparedQuery(
    Requirement.objects.filter(project=Given("project"), pk=Given("id"))
    .select_related("suggestions")
    .order_by()
)


def find_requirements(
    user: User,
    project: Project,
    *,
    q: str = "",
    module: str = "",
    df: str = "",
    state: str = "",
    person: str = "",
    confidence: str = "",
) -> RequirementQuerySet:
    require_member(user, project)
    if df or state or confidence:
        require_sight(user, project)
    rows = project.requirements.current()
    for word in q.split():
        rows = with_word(rows, project, word)
    if module:
        rows = rows.filter(contains("module", module))
    if df:
        named = project.names.filter(key__contains=name_key(df)).order_by()
        rows = rows.filter(pk__in=named.values("mentions__requirement"))
    if state:
        rows = rows.filter(STATES[state][1])
    if person:
        labelled = Annotation.objects.filter(
            requirement=OuterRef("pk"), author__username__iexact=person
        )
        assigned = project.holds.filter(
            requirement=OuterRef("pk"), user__username__iexact=person, until=None
        )
        rows = rows.filter(Exists(labelled) | Exists(assigned))
    if confidence:
        rows = rows.filter(CONFIDENCES[confidence][1])
    return rows


def with_word(rows: RequirementQuerySet, project: Project, word: str) -> RequirementQuerySet:
    """Keeps those of a project's rows that have the word in their text or their key."""
    ranges = id_ranges_to_search(project, word)
    if ranges == []:
        return rows.none()
    has_word = Q(contains("text", word)) | Q(contains("key", word))
    if ranges:
        # Given the ranges directly, SQLite would walk the whole project to keep it in order.
        matches = Requirement.objects.filter(in_id_ranges(ranges), has_word)
        rows = rows.filter(position__in=matches.values("position"))
    return rows.filter(has_word)


def get_requirement(project: Project, requirement_id: int) -> Requirement:
    """A current row, with its suggestions. A tab left open is told why its row has gone."""
    row = REQUIREMENT.first(project=project.pk, id=requirement_id)
    if row is None:
        raise Http404
    row.project = project
    if row.is_out_of_scope:
        raise Refused(gettext("This requirement is out of scope. Put it in scope under Documents."))
    if not row.is_current:
        raise Http404
    return row
