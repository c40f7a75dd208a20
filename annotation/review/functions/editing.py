"""What an expert changes in a function: its name, type, module, sizes, lists and remarks."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.errors import Refused
from annotation.projects.models import Role
from annotation.review.functions.elements import listed_references, subgroups_among
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import confirm_if_open
from annotation.review.functions.models import MODULE_SEPARATOR, Function, Use
from annotation.review.functions.placing import move_name, name_for
from annotation.review.functions.renaming import rename
from annotation.review.functions.steps import (
    chosen_functions,
    functions_with_ids,
    require_open,
    undoable,
)
from annotation.review.functions.values import module_text, stem_of
from annotation.review.models import Name, NameRole
from counting.functions import Kind
from extraction.text import name_key

Changes = Mapping[str, Any]

# Stored as they are given.
PLAIN = ("kind", "description", "change", "reuse", "complexity", "owner", "remarks")
# What `reset` restores, besides the name.
RESTORED = (*PLAIN, "module", "reuse_factor", "fields")
RESTORED_SIZES = ("dets", "refs", "dets_are_listed", "refs_are_listed")


@undoable(Action.SIZE, Role.EXPERT)
def edit(
    journal: Journal, *, functions: Sequence[int], confirms: bool = False, **changes: Any
) -> None:
    """Makes the same changes to each function. A new name or type confirms one that is open."""
    chosen = chosen_functions(journal, functions)
    if "name" in changes and len(chosen) > 1:
        raise Refused(_("Two functions cannot have the same name."))
    change_functions(journal, chosen, changes)
    if confirms:
        confirm_if_open(journal, [function for function in chosen if not function.is_file])
    journal.outcome = [f"{name}={written(value)}" for name, value in changes.items()]


def written(value: Any) -> str:
    if isinstance(value, list):
        return " / ".join(each for each in value if isinstance(each, str)) or str(len(value))
    return "" if value is None else str(value)


def change_functions(journal: Journal, functions: Sequence[Function], changes: Changes) -> None:
    for function in functions:
        if Kind(changes.get("kind", function.kind)).is_data != function.is_file:
            raise Refused(_("A file cannot become a transaction, nor the other way round."))
    kind = changes.get("kind")
    corrected = [function for function in functions if kind not in (None, function.kind)]

    columns = {name: changes[name] for name in PLAIN if name in changes}
    if "modules" in changes:
        columns["module"] = module_text(changes["modules"])
    if "reuse" in changes:
        columns["reuse_factor"] = ""
    set_columns(journal, functions, **columns)

    for function in functions:
        if changes.get("name", function.name) != function.name:
            rename(journal, function, changes["name"])
            corrected.append(function)
        if "modules" in changes:
            stem = stem_of(function.name, function.kind, function.modules)
            journal.update([function], stem=stem)
        change_lists(journal, function, changes)
        change_sizes(journal, function, changes)
    confirm_if_open(journal, corrected)


def set_columns(journal: Journal, functions: Sequence[Function], **columns: Any) -> None:
    """Writes the columns, and keeps what each was before the first edit."""
    by_first_values: dict[str, tuple[dict[str, Any], list[Function]]] = {}
    for function in functions:
        differing = [name for name, value in columns.items() if getattr(function, name) != value]
        proposed = {name: getattr(function, name) for name in differing} | function.proposed
        by_first_values.setdefault(repr(proposed), (proposed, []))[1].append(function)
    # Rows that are alike take one statement.
    for proposed, alike in by_first_values.values():
        journal.update(alike, proposed=proposed, **columns)


def change_lists(journal: Journal, function: Function, changes: Changes) -> None:
    if "fields" in changes:
        fields = list(dict.fromkeys(changes["fields"]))
        dets = len(fields) or None
        set_columns(journal, [function], fields=fields, dets=dets, dets_are_listed=bool(fields))
    if "subgroups" in changes:
        set_subgroups(journal, function, changes["subgroups"])
    if "uses" in changes:
        set_uses(journal, function, changes["uses"])


def set_subgroups(journal: Journal, file: Function, texts: Sequence[str]) -> None:
    if not file.is_file:
        raise Refused(_("Only a file has subgroups and fields."))
    wanted = {name_key(text): text for text in texts}
    names = list(Name.objects.filter(file=file, role=NameRole.SUBGROUP))
    shown = subgroups_among(names)
    if {name.key for name in shown} == wanted.keys():
        return
    require_open(journal)
    for subgroup in shown:
        if subgroup.key not in wanted:
            remove_subgroup(journal, subgroup, names)
    for text in wanted.values():
        name = name_for(journal.project, text)
        if name.role == NameRole.NAME:
            message = _("“%(name)s” is a file. Merge it, as a subgroup.")
            raise Refused(message % {"name": name.text})
        move_name(journal, name, file, NameRole.SUBGROUP)
    journal.touch([file], "names")


def remove_subgroup(journal: Journal, subgroup: Name, names: Sequence[Name]) -> None:
    """A subgroup that was a file stays merged, and becomes one more name of the whole."""
    spellings = [name for name in names if len(subgroups_among([subgroup, name])) == 1]
    if subgroup.came_from_id:
        journal.update(spellings, role=NameRole.ALIAS)
    else:
        journal.update(spellings, file_id=None, role="", is_placed=False)


def set_uses(journal: Journal, transaction: Function, uses: Sequence[Changes]) -> None:
    """`uses` hold a `file` and whether it `writes`. Uses of files that do not count stay."""
    writes = {use["file"]: use["writes"] for use in uses}
    files = functions_with_ids(journal.project, list(writes))
    if transaction.is_file or not all(file.is_file for file in files):
        raise Refused(_("Only a transaction uses files, and it uses nothing else."))
    written_before = len(journal.changes)
    for use in Use.objects.filter(transaction=transaction).select_related("file"):
        if use.file_id in writes:
            journal.update([use], writes=writes.pop(use.file_id))
        elif use.file.is_counted:
            journal.delete([use])
    journal.create_all(
        [Use(transaction=transaction, file_id=pk, writes=each) for pk, each in writes.items()]
    )
    if len(journal.changes) > written_before:
        journal.touch([transaction], "uses")


def change_sizes(journal: Journal, function: Function, changes: Changes) -> None:
    """A bare number takes the place of a list, and a list that of a number."""
    if "dets" in changes and changes["dets"] != function.dets:
        set_columns(journal, [function], dets=changes["dets"], dets_are_listed=False)
    is_listed = "subgroups" in changes or "uses" in changes
    if "refs" in changes and changes["refs"] != function.refs:
        set_columns(journal, [function], refs=changes["refs"], refs_are_listed=False)
    elif is_listed or needs_references(function, changes):
        refs = listed_references([function])[function.pk]
        if refs or is_listed:
            set_columns(journal, [function], refs=refs, refs_are_listed=True)
    if changes.keys() & {"dets", "refs", "kind"}:
        require_possible_size(function)


def needs_references(function: Function, changes: Changes) -> bool:
    """DETs say nothing of complexity without RETs or FTRs, so the list then gives those."""
    gives_dets = "dets" in changes or "fields" in changes
    return gives_dets and function.dets is not None and function.refs is None


def require_possible_size(function: Function) -> None:
    if function.dets == 0:
        raise Refused(_("Every function has at least one DET."))
    if function.refs == 0 and function.is_file:
        raise Refused(_("Every file has at least one RET."))
    if function.refs == 0 and function.kind == Kind.EQ and not function.refs_are_listed:
        raise Refused(_("An EQ reads at least one file."))


@undoable(Action.SIZE, Role.EXPERT)
def reset(journal: Journal, *, functions: Sequence[int]) -> None:
    """Gives the functions back the values that they had before any edit. Verdicts stay."""
    for function in chosen_functions(journal, functions):
        first = function.proposed
        if first.get("name", function.name) != function.name:
            rename(journal, function, first["name"])
        columns = {name: first[name] for name in (*RESTORED, *RESTORED_SIZES) if name in first}
        rest = {name: value for name, value in first.items() if name not in (*columns, "name")}
        journal.update([function], proposed=rest, **columns)
        journal.update([function], stem=stem_of(function.name, function.kind, function.modules))


@undoable(Action.SIZE, Role.EXPERT)
def move_module(journal: Journal, *, module: Sequence[str], to: Sequence[str]) -> None:
    """Renames or moves a module with all that is under it. An empty `to` dissolves it."""
    path = module_text(module)
    depth = len(path.split(MODULE_SEPARATOR))
    inside = Q(module=path) | Q(module__startswith=path + MODULE_SEPARATOR)
    by_module: dict[tuple[str, ...], list[Function]] = {}
    for function in journal.project.functions.filter(inside):
        # SQLite matches a start whatever its case.
        if module_text(function.modules[:depth]) == path:
            by_module.setdefault(function.modules, []).append(function)
    for modules, functions in by_module.items():
        change_functions(journal, functions, {"modules": [*to, *modules[depth:]]})
    journal.subjects.append(" / ".join(module))
    journal.outcome = [f"modules={' / '.join(to)}"]
