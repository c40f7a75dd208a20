"""Reads functions for pages and the API."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Exists, OuterRef, Q

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.projects.access import roles_of
from annotation.projects.models import Project, Role
from annotation.projects.sight import require_sight
from annotation.review.functions.elements import subgroups_among
from annotation.review.functions.models import (
    BEST_EVIDENCE_FIRST,
    IS_UNTOUCHED,
    Evidence,
    Function,
    FunctionQuerySet,
    Step,
    Use,
)
from annotation.review.functions.values import counted_uses
from annotation.review.models import IS_HANDED_IN, ListEntry, Name, NameRole

# A filter for evidence.
IN_A_BLIND_ROW = Q(passage__requirement__is_double=True)
# A subquery for functions: the handed-in entries that list each.
ENTRIES = ListEntry.objects.filter(IS_HANDED_IN, function=OuterRef("pk"))


def sees_blind_rows(user: User, project: Project) -> bool:
    """Whether the user may see what is suggested in rows that wait for blind labels.

    Experts may not, since they may yet label those rows.
    """
    return not project.double_share or Role.EXPERT not in roles_of(user, project)


def only_in_blind_rows() -> Q:
    """Functions that no person has put forward, and that the draft found only in blind rows."""
    evidence = Evidence.objects.filter(function=OuterRef("pk"))
    return IS_UNTOUCHED & Q(Exists(evidence), ~Exists(evidence.exclude(IN_A_BLIND_ROW)))


def visible_functions(user: User, project: Project) -> FunctionQuerySet:
    """The project's functions that this user may see."""
    require_sight(user, project)
    functions = project.functions.all()
    if sees_blind_rows(user, project):
        return functions
    return functions.exclude(only_in_blind_rows())


def last_step(user: User, project: Project) -> Step | None:
    """What this person's Undo would take back. Undoing again goes further back."""
    steps = project.function_steps.filter(by=user, is_undone=False).exclude(action="undo")
    return steps.defer("changes").first()


@dataclass
class Details:
    """A function with the rows that belong to it."""

    function: Function
    names: list[Name] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)
    """Of a transaction: its uses of counted files."""
    evidence: list[Evidence] = field(default_factory=list)
    entries: list[ListEntry] = field(default_factory=list)
    """What the developers' lists say of it."""

    @property
    def aliases(self) -> list[Name]:
        return [name for name in self.names if name.role == NameRole.ALIAS]

    @property
    def subgroups(self) -> list[Name]:
        return subgroups_among(self.names)


def details_of(functions: Sequence[Function], *, with_blind: bool = True) -> list[Details]:
    """Reads what belongs to the functions in four queries for each 500."""
    found = {function.pk: Details(function) for function in functions}
    for ids in batches(found):
        for name in Name.objects.filter(file__in=ids).order_by("pk"):
            found[name.file_id or 0].names.append(name)
        for use in counted_uses(ids).select_related("file"):
            found[use.transaction_id].uses.append(use)
        cited = Evidence.objects.filter(function__in=ids, is_detached=False)
        if not with_blind:
            cited = cited.exclude(IN_A_BLIND_ROW)
        for evidence in cited.select_related("passage").order_by(*BEST_EVIDENCE_FIRST):
            found[evidence.function_id].evidence.append(evidence)
        for entry in ListEntry.objects.filter(function__in=ids, is_replaced=False):
            found[entry.function_id or 0].entries.append(entry)
    return list(found.values())
