"""Takes a merged function out of its target again, with all that it brought."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from annotation.errors import Refused
from annotation.review.functions.elements import set_fields
from annotation.review.functions.journal import Journal
from annotation.review.functions.models import Evidence, Function, Use
from annotation.review.models import Name, NameRole
from annotation.review.naming import find_or_make_name
from counting.checks import Reason


@dataclass
class MergeNotes:
    """What a merge changed that no `came_from` tells of. The merged row stores it as JSON."""

    places: dict[str, list[Any]] = field(default_factory=dict)
    """The `[role, is_placed]` that each of the row's names had, by key."""
    sources: list[int] = field(default_factory=list)
    """The functions that had been merged into the row, and went on to its target."""
    fields: list[str] = field(default_factory=list)
    """The fields that the target gained."""
    writes: list[int] = field(default_factory=list)
    """The target's uses that only read until then."""

    @classmethod
    def of(cls, merged: Function) -> "MergeNotes":
        """They are empty for a merge that a release before 0.4 stored."""
        return cls(**(merged.merge_notes or {}))


def use_sides(function: Function) -> tuple[str, str]:
    """The column of a use that holds this function, and the one that holds the other end."""
    return ("file_id", "transaction_id") if function.is_file else ("transaction_id", "file_id")


def fields_given_by(merged: Function, reason: str) -> list[str]:
    """The fields that a row gives its target, when it is merged for this reason."""
    return [merged.name] if reason == Reason.ATTRIBUTE else merged.fields


def leave_target(journal: Journal, function: Function) -> None:
    """Gives a merged function back all that it brought.

    Its caller must then give it a verdict with no target.
    """
    target = Function.objects.get(pk=function.target_id or 0)
    notes = MergeNotes.of(function)
    returning = []
    staying = []
    for other in target.sources.exclude(pk=function.pk):
        if other.pk in notes.sources and not was_judged_after(other, function):
            returning.append(other)
        else:
            staying.append(other)
    leaving = [function, *returning]

    take_back_uses(journal, target, leaving, staying, notes)
    take_back_evidence(journal, target, leaving, staying)
    # If it came by way of another row, its notes are of that row's fields and not the target's.
    if not any(function.pk in MergeNotes.of(other).sources for other in staying):
        take_back_fields(journal, target, staying, notes)
    if function.is_file:
        take_back_names(journal, function, leaving, notes)
    journal.update(returning, target_id=function.pk)
    journal.update([function], merge_notes=None)
    journal.touch([target], "names")


def was_judged_after(function: Function, other: Function) -> bool:
    return bool(function.judged_at and other.judged_at and function.judged_at > other.judged_at)


def take_back_uses(
    journal: Journal,
    target: Function,
    leaving: Sequence[Function],
    staying: Sequence[Function],
    notes: MergeNotes,
) -> None:
    """Deletes the copies of uses, but for those that a row which stays merged has too."""
    side, other_side = use_sides(target)
    twins = {}
    staying_uses = Use.objects.filter(**{f"{side}__in": staying})
    # Writes come last, and so outweigh reads.
    for use in staying_uses.exclude(came_from__in=[*leaving, *staying]).order_by("writes"):
        twins[getattr(use, other_side)] = use

    gone = []
    for use in Use.objects.filter(came_from__in=leaving).exclude(**{f"{side}__in": leaving}):
        twin = twins.get(getattr(use, other_side))
        if twin and getattr(use, side) == target.pk:
            journal.update([use], came_from_id=getattr(twin, side), writes=twin.writes)
        else:
            gone.append(use)
    journal.delete(gone)

    for use in Use.objects.filter(pk__in=notes.writes):
        twin = twins.get(getattr(use, other_side))
        if twin and twin.writes:
            pass_on_note(journal, staying, getattr(twin, side), "writes", use.pk)
        else:
            journal.update([use], writes=False)


def take_back_evidence(
    journal: Journal, target: Function, leaving: Sequence[Function], staying: Sequence[Function]
) -> None:
    """Deletes the copies of evidence, but for those that a row which stays merged has too."""
    twin_owners = {}
    staying_evidence = Evidence.objects.filter(function__in=staying, is_detached=False)
    for evidence in staying_evidence.exclude(came_from__in=[*leaving, *staying]):
        twin_owners[evidence.passage_id, evidence.text] = evidence.function_id
    gone = []
    for evidence in Evidence.objects.filter(came_from__in=leaving).exclude(function__in=leaving):
        owner_id = twin_owners.get((evidence.passage_id, evidence.text))
        if owner_id and evidence.function_id == target.pk:
            journal.update([evidence], came_from_id=owner_id)
        else:
            gone.append(evidence)
    journal.delete(gone)


def take_back_fields(
    journal: Journal, target: Function, staying: Sequence[Function], notes: MergeNotes
) -> None:
    """Removes the fields that the target gained, but for those that another merged row has too."""
    gone = set(notes.fields)
    for other in staying:
        for name in fields_given_by(other, other.reason):
            if name in gone:
                gone.remove(name)
                pass_on_note(journal, staying, other.pk, "fields", name)
    if gone:
        set_fields(journal, target, [name for name in target.fields if name not in gone])


def pass_on_note(
    journal: Journal, staying: Sequence[Function], pk: int, note: str, value: object
) -> None:
    """Puts down to the merged row `pk` what another brought, so that it goes when that row does."""
    heir = next(function for function in staying if function.pk == pk)
    notes = heir.merge_notes or {}
    journal.update([heir], merge_notes=notes | {note: [*notes.get(note, []), value]})


def take_back_names(
    journal: Journal, file: Function, leaving: Sequence[Function], notes: MergeNotes
) -> None:
    """Puts the names back in the file, as they stood there."""
    for name in Name.objects.filter(came_from__in=leaving).exclude(key=file.key):
        if name.role == NameRole.NAME:
            # The target was renamed to it, and keeps it.
            journal.update([name], came_from_id=None)
            continue
        role, is_placed = notes.places.get(name.key) or likely_place(name, file)
        came_from_id = None if name.came_from_id == file.pk else name.came_from_id
        journal.update(
            [name], file_id=file.pk, role=role, is_placed=is_placed, came_from_id=came_from_id
        )
    take_back_own_name(journal, file, notes)


def take_back_own_name(journal: Journal, file: Function, notes: MergeNotes) -> None:
    """Gives a file its own name, wherever that has been moved since the merge."""
    name = journal.project.names.filter(key=file.key).first()
    name = name or find_or_make_name(journal.project, file.name)
    if name.role == NameRole.NAME and name.file_id != file.pk:
        message = _("Another file is called “%(name)s”. Rename that one first.")
        raise Refused(message % {"name": file.name})
    _role, is_placed = notes.places.get(name.key) or likely_place(name, file)
    journal.update(
        [name], file_id=file.pk, role=NameRole.NAME, is_placed=is_placed, came_from_id=None
    )


def likely_place(name: Name, file: Function) -> tuple[str, bool]:
    """Guesses the role and `is_placed` that a name had, where the merge has no notes."""
    # A part's names all took the part's role, and a whole file's kept their own.
    is_a_part = bool(file.reason) and name.reason == file.reason
    return (NameRole.ALIAS if is_a_part else name.role), False
