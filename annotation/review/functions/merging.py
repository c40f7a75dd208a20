"""Makes one function of several. Each merged row is kept, and points at the one that counts."""

from collections.abc import Sequence

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.accounts.events import Action
from annotation.errors import Refused
from annotation.projects.models import Role
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import (
    confirm_although_judged,
    for_history,
    verdict_columns,
)
from annotation.review.functions.models import Evidence, Function, Use, Verdict
from annotation.review.functions.parting import leave_target
from annotation.review.functions.steps import (
    chosen_functions,
    functions_with_ids,
    require_open,
    undoable,
)
from annotation.review.functions.support import follow_evidence
from annotation.review.models import WHOLE_ROLES, Name, NameRole
from counting.checks import Reason


class Relation(models.TextChoices):
    """What a merged function is to its target."""

    SAME = "same", gettext_lazy("The same function")
    MISNAMED = "misnamed", gettext_lazy("The same function, under a wrong name")
    DUPLICATE = "duplicate", gettext_lazy("Duplicate")
    SUBGROUP = "subgroup", gettext_lazy("A subgroup of it (RET)")
    FIELD = "field", gettext_lazy("A field of it (DET)")


# For each relation: the merged row's verdict and reason, and the role that its own name gets.
OUTCOMES: dict[str, tuple[str, str, str]] = {
    Relation.SAME: (Verdict.MERGED, "", NameRole.ALIAS),
    Relation.MISNAMED: (Verdict.CORRECTED, "", NameRole.MISNOMER),
    Relation.DUPLICATE: (Verdict.REJECTED, Reason.DUPLICATE.value, NameRole.ALIAS),
    Relation.SUBGROUP: (Verdict.REJECTED, Reason.SUBGROUP.value, NameRole.SUBGROUP),
    Relation.FIELD: (Verdict.REJECTED, Reason.ATTRIBUTE.value, NameRole.FIELD),
}
PARTS = (Relation.SUBGROUP, Relation.FIELD)


@undoable(Action.MERGE, Role.EXPERT)
def merge(
    journal: Journal,
    *,
    functions: Sequence[int],
    into: int,
    relation: str = Relation.SAME,
    note: str = "",
    anyway: bool = False,
) -> None:
    """Merges the functions into another, and confirms that one."""
    (target,) = functions_with_ids(journal.project, [into])
    sources = chosen_functions(journal, [pk for pk in functions if pk != into])
    merge_into(journal, sources, target, relation, note=note, anyway=anyway)


def merge_into(
    journal: Journal,
    sources: Sequence[Function],
    target: Function,
    relation: str,
    *,
    note: str = "",
    anyway: bool = False,
) -> None:
    require_mergeable(sources, target, relation)
    require_open(journal, sources)
    confirm_although_judged(journal, target, anyway=anyway)
    verdict, reason, _role = OUTCOMES[relation]
    for source in sources:
        source.refresh_from_db()
        if (source.target_id, source.verdict, source.reason) == (target.pk, verdict, reason):
            continue
        if source.target_id:
            leave_target(journal, source)
            target.refresh_from_db()
        hand_over_names(journal, source, target, relation)
        hand_over_uses(journal, source, target)
        hand_over_evidence(journal, source, target)
        journal.update(source.sources.all(), target_id=target.pk)
        columns = verdict_columns(journal, verdict, reason, note) | {"target_id": target.pk}
        journal.update([source], **columns)
        # Its size may follow its lists, which have grown.
        journal.touch([target], "names")
    follow_evidence(journal, [target])
    journal.outcome = for_history(verdict, reason, target=target.name, note=note)


def require_mergeable(sources: Sequence[Function], target: Function, relation: str) -> None:
    if not sources:
        raise Refused(_("Choose another function to merge it into."))
    if any(source.is_file != target.is_file for source in sources):
        raise Refused(_("A file and a transaction cannot be merged."))
    if relation in PARTS and not target.is_file:
        raise Refused(_("Only a file has subgroups and fields."))


def hand_over_names(journal: Journal, source: Function, target: Function, relation: str) -> None:
    _verdict, _reason, role = OUTCOMES[relation]
    for name in Name.objects.filter(file=source):
        takes_role = name.role == NameRole.NAME or (relation in PARTS and name.role in WHOLE_ROLES)
        journal.update(
            [name],
            file_id=target.pk,
            role=role if takes_role else name.role,
            is_placed=name.is_placed or takes_role,
            came_from_id=name.came_from_id or source.pk,
        )
    add_fields(journal, target, [source.name] if relation == Relation.FIELD else source.fields)


def add_fields(journal: Journal, function: Function, fields: Sequence[str]) -> None:
    set_fields(journal, function, [*function.fields, *fields])


def set_fields(journal: Journal, function: Function, fields: Sequence[str]) -> None:
    """Stores the names of a function's DETs, each once. Their number follows if it is listed."""
    distinct = list(dict.fromkeys(fields))
    journal.update([function], fields=distinct)
    if function.dets_are_listed:
        journal.update([function], dets=len(distinct) or None)


def hand_over_uses(journal: Journal, source: Function, target: Function) -> None:
    """The merged row keeps its own. They count for nothing while it is merged."""
    side = "file" if source.is_file else "transaction"
    other_side = "transaction_id" if source.is_file else "file_id"
    known = {getattr(use, other_side): use for use in Use.objects.filter(**{side: target})}
    copies = []
    for use in Use.objects.filter(**{side: source}):
        other = getattr(use, other_side)
        if other not in known:
            ends = {side: target, other_side: other}
            copies.append(Use(**ends, writes=use.writes, came_from=source))
        elif use.writes:
            journal.update([known[other]], writes=True)
    journal.create_all(copies)


def hand_over_evidence(journal: Journal, source: Function, target: Function) -> None:
    known = set(Evidence.objects.filter(function=target).values_list("passage", "text"))
    copies = []
    for each in Evidence.objects.filter(function=source, is_detached=False):
        if (each.passage_id, each.text) not in known:
            copies.append(copy_of(each, target, came_from=source))
    journal.create_all(copies)


def copy_of(evidence: Evidence, function: Function, came_from: Function | None = None) -> Evidence:
    return Evidence(
        function=function,
        passage_id=evidence.passage_id,
        text=evidence.text,
        start=evidence.start,
        is_attached=evidence.is_attached,
        came_from=came_from,
    )
