"""Takes a merged function out of its target again, with all that it brought."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from annotation.errors import Refused
from annotation.review.functions.elements import set_fields
from annotation.review.functions.journal import Journal
from annotation.review.functions.merge_notes import (
    MergeLink,
    MergeNotes,
    change_notes,
    fields_given_by,
    first_bringer,
    links_from,
    rows_held_by,
)
from annotation.review.functions.merged_uses import take_back_uses
from annotation.review.functions.models import Evidence, Function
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
    for link in links:
        take_back_fields(journal, link)
        take_back_evidence(journal, link, leaving)
        take_back_uses(journal, link, function)
    # Some copies may have gone on to a function outside the chain.
    journal.delete(Evidence.objects.filter(came_from__in=leaving).exclude(function__in=leaving))
    if function.is_file:
        take_back_names(journal, function, leaving, notes)

    # Every host but the last is a merged row, which notes what it holds.
    for link in links[:-1]:
        change_notes(journal, link.host, sources=[row.pk for row in link.held])
    journal.update(returning, target_id=function.pk)
    journal.update([function], merge_notes=None)
    journal.touch([target], "names")


def take_back_fields(journal: Journal, link: MergeLink) -> None:
    """Removes the fields that the host gained from the source, and that no row gives it now."""
    gone = set(MergeNotes.of(link.source).fields)
    change_notes(journal, link.source, fields=[])
    for giver in link.givers:
        if kept := gone.intersection(fields_given_by(giver, giver.reason)):
            # They are put down to that row, so that they go when it does.
            change_notes(journal, giver, fields=[*MergeNotes.of(giver).fields, *sorted(kept)])
            gone -= kept
    if gone:
        set_fields(journal, link.host, [name for name in link.host.fields if name not in gone])


def take_back_evidence(journal: Journal, link: MergeLink, leaving: Sequence[Function]) -> None:
    """Deletes the host's copies of evidence, but for those that a row which stays has too."""
    owners = {row.pk: row for row in link.givers}
    bringers = {}
    for twin in Evidence.objects.filter(function__in=link.givers, is_detached=False):
        owner = owners[twin.function_id]
        bringers[twin.passage_id, twin.text] = first_bringer(twin, owner, MergeNotes.of(owner))
    gone = []
    for evidence in Evidence.objects.filter(function=link.host, came_from__in=leaving):
        if bringer_id := bringers.get((evidence.passage_id, evidence.text)):
            journal.update([evidence], came_from_id=bringer_id)
        else:
            gone.append(evidence)
    journal.delete(gone)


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
