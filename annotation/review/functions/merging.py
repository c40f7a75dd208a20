"""Makes one function of several. Each merged row is kept, and points at the one that counts."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.accounts.events import Action
from annotation.errors import Refused
from annotation.projects.models import Role
from annotation.review.functions.elements import add_fields
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import (
    confirm_although_judged,
    for_history,
    verdict_columns,
)
from annotation.review.functions.merge_notes import (
    MergeNotes,
    fields_given_by,
    first_bringer,
)
from annotation.review.functions.merged_uses import hand_over_uses
from annotation.review.functions.models import BEST_EVIDENCE_FIRST, Evidence, Function, Verdict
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


class MergeEffect(NamedTuple):
    """The merged row's verdict and reason, and the role that its own name gets in the target."""

    verdict: str
    reason: str
    role: str


EFFECTS: dict[str, MergeEffect] = {
    Relation.SAME: MergeEffect(Verdict.MERGED, "", NameRole.ALIAS),
    Relation.MISNAMED: MergeEffect(Verdict.CORRECTED, "", NameRole.MISNOMER),
    Relation.DUPLICATE: MergeEffect(Verdict.REJECTED, Reason.DUPLICATE.value, NameRole.ALIAS),
    Relation.SUBGROUP: MergeEffect(Verdict.REJECTED, Reason.SUBGROUP.value, NameRole.SUBGROUP),
    Relation.FIELD: MergeEffect(Verdict.REJECTED, Reason.ATTRIBUTE.value, NameRole.FIELD),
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
    """Confirms the target, and merges each source into it. One merged elsewhere leaves there."""
    require_mergeable(sources, target, relation)
    require_open(journal, sources)
    confirm_although_judged(journal, target, anyway=anyway)
    verdict, reason, _role = EFFECTS[relation]
    for source in sources:
        source.refresh_from_db()
        if (source.target_id, source.verdict, source.reason) == (target.pk, verdict, reason):
            continue
        if source.target_id:
            leave_target(journal, source)
            target.refresh_from_db()
        notes = hand_over(journal, source, target, relation)
        columns = verdict_columns(journal, verdict, reason, note)
        columns |= {"target_id": target.pk, "merge_notes": asdict(notes)}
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


def hand_over(journal: Journal, source: Function, target: Function, relation: str) -> MergeNotes:
    """Gives the target all that the source has, and notes what it takes to give that back."""
    earlier_sources = list(source.sources.all())
    notes = MergeNotes(sources=[function.pk for function in earlier_sources])
    hand_over_names(journal, source, target, relation, notes)
    hand_over_uses(journal, source, target)
    hand_over_evidence(journal, source, target, notes)

    fields = fields_given_by(source, EFFECTS[relation].reason)
    notes.fields = [name for name in fields if name not in target.fields]
    add_fields(journal, target, fields)
    journal.update(earlier_sources, target_id=target.pk)
    return notes


def hand_over_names(
    journal: Journal, source: Function, target: Function, relation: str, notes: MergeNotes
) -> None:
    """Moves the names. The own name takes the relation's role, and so do a part's other names."""
    for name in Name.objects.filter(file=source):
        notes.places[name.key] = [name.role, name.is_placed]
        columns = {"file_id": target.pk, "came_from_id": name.came_from_id or source.pk}
        names_a_part = relation in PARTS and name.role in WHOLE_ROLES
        if name.role == NameRole.NAME or names_a_part:
            journal.update([name], **columns, role=EFFECTS[relation].role, is_placed=True)
        else:
            journal.update([name], **columns)


def hand_over_evidence(
    journal: Journal, source: Function, target: Function, notes: MergeNotes
) -> None:
    known = set(Evidence.objects.filter(function=target).values_list("passage", "text"))
    copies = []
    for evidence in source.evidence.filter(is_detached=False).order_by(*BEST_EVIDENCE_FIRST):
        if (evidence.passage_id, evidence.text) not in known:
            copies.append(copy_of(evidence, target, first_bringer(evidence, source, notes)))
    journal.create_all(copies)


def copy_of(evidence: Evidence, function: Function, came_from_id: int | None = None) -> Evidence:
    """The same evidence for another function, not yet stored."""
    return Evidence(
        function=function,
        passage_id=evidence.passage_id,
        text=evidence.text,
        start=evidence.start,
        is_attached=evidence.is_attached,
        came_from_id=came_from_id,
    )
