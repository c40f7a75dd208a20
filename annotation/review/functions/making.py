"""Finds the functions that people name, and makes those that the project lacks."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext as _

from annotation.batches import batches
from annotation.errors import Refused
from annotation.review.functions.journal import Journal
from annotation.review.functions.models import FILE_KINDS, Function, Origin
from annotation.review.functions.placing import file_of_its_own, last_position
from annotation.review.functions.steps import require_open
from annotation.review.functions.support import follow_evidence
from annotation.review.functions.values import module_text, name_columns
from annotation.review.models import Mention, Name, NameRole
from annotation.review.naming import find_or_make_names
from extraction.text import name_key

Row = Mapping[str, Any]
# Whether it is a file, its stem and its key.
Identity = tuple[bool, str, str]


def find_or_make_function(
    journal: Journal, row: Row, origin: Origin = Origin.EXPERT, *, position: int | None = None
) -> Function:
    """The project's function of exactly that name, made if there is none."""
    return find_or_make_functions(journal, [row], origin, position=position)[0]


def find_or_make_functions(
    journal: Journal,
    rows: Sequence[Row],
    origin: Origin = Origin.EXPERT,
    *,
    position: int | None = None,
) -> list[Function]:
    """For each row, the project's function of exactly that name, made if there is none.

    A name that is only like another is a new function: the person knows better than a stem.
    """
    if not rows:
        return []
    if position is None:
        position = last_position(journal.project)
    wanted = [unsaved_function(journal, row, origin, position) for row in rows]
    files = [function for function in wanted if function.is_file]
    require_open(journal, files)
    names = find_or_make_names(journal.project, [file.name for file in files])

    found = known_transactions(journal, wanted)
    new = []
    for function in wanted:
        identity = exact_identity(function)
        if identity in found:
            continue
        name = names[function.key] if function.is_file else None
        if name and (name.file_id or name.came_from_id):
            # A merged file stays merged, until the caller has asked about it.
            file = name.merged_file or file_of_its_own(journal, name, origin, kind=function.kind)
            found[identity] = file
        else:
            found[identity] = function
            new.append(function)
    journal.create_all(new)
    give_own_names(journal, {file: names[file.key] for file in new if file.is_file})
    return [found[exact_identity(function)] for function in wanted]


def unsaved_function(journal: Journal, row: Row, origin: Origin, position: int) -> Function:
    if not name_key(row.get("name", "")) or not row.get("kind"):
        raise Refused(_("A new function needs a name and a type."))
    modules = row.get("modules", ())
    return Function(
        project_id=journal.project.pk,
        kind=row["kind"],
        module=module_text(modules),
        position=position,
        origin=origin,
        proposed={"names": None} if row["kind"] in FILE_KINDS else {},
        **name_columns(row["name"], row["kind"], modules),
    )


def exact_identity(function: Function) -> Identity:
    return function.is_file, function.stem, function.key


def known_transactions(journal: Journal, wanted: Sequence[Function]) -> dict[Identity, Function]:
    """The stored transactions that may be wanted. Of two with one identity, the first stands."""
    found: dict[Identity, Function] = {}
    for stems in batches({function.stem for function in wanted if not function.is_file}):
        alike = journal.project.functions.transactions().with_stems(stems)
        for known in sorted(alike, key=attrgetter("position", "pk")):
            found.setdefault(exact_identity(known), known)
    return found


def give_own_names(journal: Journal, names: Mapping[Function, Name]) -> None:
    """Makes each name, which is in no file yet, the own name of its new file."""
    if not names:
        return
    mentioned = set(Mention.objects.filter(name__in=names.values()).values_list("name", flat=True))
    edits = []
    for file, name in names.items():
        columns = {"file_id": file.pk, "role": NameRole.NAME, "is_placed": True}
        if file.origin == Origin.EXPERT and name.pk not in mentioned:
            columns["is_added"] = True
        edits.append((name, columns))
    journal.update_each(edits)
    journal.update([file for file, name in names.items() if name.is_listed], is_listed=True)
    follow_evidence(journal, list(names))
