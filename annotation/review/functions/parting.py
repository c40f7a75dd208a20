"""Takes a merged function out of its target again, with all that it brought."""

from collections.abc import Collection, Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.errors import Refused
from annotation.review.functions.elements import set_fields
from annotation.review.functions.journal import Journal
from annotation.review.functions.merge_notes import (
    MergeLink,
    MergeNotes,
    add_note,
    drop_notes,
    fields_given_by,
    first_bringer,
    links_from,
    rows_held_by,
    use_sides,
)
from annotation.review.functions.models import Evidence, Function, Use
from annotation.review.models import Name, NameRole
from annotation.review.naming import find_or_make_name


def leave_target(journal: Journal, function: Function) -> None:
    """Gives a merged function back all that it brought, but for what a row that stays has too.

    Its caller must then give it a verdict with no target.
    """
    target = Function.objects.get(pk=function.target_id or 0)
    notes = MergeNotes.of(function)
    others = list(target.sources.exclude(pk=function.pk))
    returning = rows_held_by(function, others)
    staying = [other for other in others if other not in returning]
    leaving = [function, *returning]

    links = links_from(function, target, staying)
    ends = other_ends_brought(function, leaving)
    for link in links:
        take_back_fields(journal, link)
        take_back_uses(journal, link, ends)
        take_back_evidence(journal, link, leaving)
    delete_other_copies(journal, function, leaving)
    if function.is_file:
        take_back_names(journal, function, leaving, notes)

    for link in links[1:]:
        drop_notes(journal, link.source, "sources", [row.pk for row in leaving])
    journal.update(returning, target_id=function.pk)
    journal.update([function], merge_notes=None)
    journal.touch([target], "names")


def take_back_fields(journal: Journal, link: MergeLink) -> None:
    """Removes the fields that the host gained from the source, and that no row gives it now."""
    givers = {}
    for row in link.staying:
        givers |= dict.fromkeys(fields_given_by(row, row.reason), row)
    gained = MergeNotes.of(link.source).fields
    drop_notes(journal, link.source, "fields", gained)
    gone = set()
    for name in gained:
        if name in givers:
            add_note(journal, givers[name], "fields", name)
        else:
            gone.add(name)
    if gone:
        set_fields(journal, link.host, [name for name in link.host.fields if name not in gone])


def other_ends_brought(function: Function, leaving: Sequence[Function]) -> set[int]:
    """Gives the ids at the other end of the uses that a row's leaving can change."""
    side, other_side = use_sides(function)
    is_brought = Q(came_from__in=leaving) | Q(pk__in=MergeNotes.of(function).writes)
    uses = Use.objects.filter(Q(**{side: function.pk}) | is_brought)
    return set(uses.values_list(other_side, flat=True))


def take_back_uses(journal: Journal, link: MergeLink, ends: Collection[int]) -> None:
    """Makes what the source changed of the host's uses follow the rows that stay."""
    side, other_side = use_sides(link.host)
    owners = {row.pk: row for row in link.staying}
    twins = {}
    # Writes come last, and so outweigh reads.
    for use in Use.objects.filter(**{f"{side}__in": link.staying}).order_by("writes", "pk"):
        twins[getattr(use, other_side)] = use

    notes = MergeNotes.of(link.source)
    for use in Use.objects.filter(**{side: link.host.pk, f"{other_side}__in": ends}):
        is_copy = use.came_from_id in (link.source.pk, *notes.sources)
        if not is_copy and use.pk not in notes.writes:
            continue
        drop_notes(journal, link.source, "writes", [use.pk])
        twin = twins.get(getattr(use, other_side))
        if twin is None and is_copy:
            journal.delete([use])
        elif twin is None:
            journal.update([use], writes=False)
        else:
            follow_twin(journal, use, twin, owners[getattr(twin, side)], is_copy=is_copy)


def follow_twin(journal: Journal, use: Use, twin: Use, owner: Function, *, is_copy: bool) -> None:
    """Puts a use, or its writing, down to the merged row that has the same use."""
    journal.update([use], writes=twin.writes)
    if is_copy:
        journal.update([use], came_from_id=first_bringer(twin, owner, MergeNotes.of(owner)))
    elif twin.writes:
        add_note(journal, owner, "writes", use.pk)


def take_back_evidence(journal: Journal, link: MergeLink, leaving: Sequence[Function]) -> None:
    """Deletes the host's copies of evidence, but for those that a row which stays has too."""
    owners = {row.pk: row for row in link.staying}
    bringers = {}
    for twin in Evidence.objects.filter(function__in=link.staying, is_detached=False):
        owner = owners[twin.function_id]
        bringers[twin.passage_id, twin.text] = first_bringer(twin, owner, MergeNotes.of(owner))
    gone = []
    for evidence in Evidence.objects.filter(function=link.host, came_from__in=leaving):
        if bringer_id := bringers.get((evidence.passage_id, evidence.text)):
            journal.update([evidence], came_from_id=bringer_id)
        else:
            gone.append(evidence)
    journal.delete(gone)


def delete_other_copies(journal: Journal, function: Function, leaving: Sequence[Function]) -> None:
    """Deletes the copies that have since gone to a function outside the chain."""
    side, _other_side = use_sides(function)
    journal.delete(Use.objects.filter(came_from__in=leaving).exclude(**{f"{side}__in": leaving}))
    journal.delete(Evidence.objects.filter(came_from__in=leaving).exclude(function__in=leaving))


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
