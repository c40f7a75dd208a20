"""What an expert changes in a function: its name, type, module, sizes, lists and remarks."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from annotation.accounts.events import Action
from annotation.errors import Refused
from annotation.projects.models import Role
from annotation.review.functions.elements import listed_references, subgroups_among
from annotation.review.functions.journal import Journal
from annotation.review.functions.judging import confirm_if_open
from annotation.review.functions.models import FILE_KINDS, Function, Use, split_module
from annotation.review.functions.placing import move_name
from annotation.review.functions.renaming import rename
from annotation.review.functions.steps import (
    chosen_functions,
    functions_with_ids,
    require_open,
    undoable,
)
from annotation.review.functions.values import function_stem, module_text, name_columns
from annotation.review.models import Name, NameRole
from annotation.review.naming import find_or_make_name
from counting.functions import Kind
from extraction.text import name_key

Changes = Mapping[str, Any]
Edit = tuple[Function, Changes]

# Stored as they are given.
PLAIN = ("kind", "description", "change", "reuse", "complexity", "owner", "remarks")
# What `reset` restores, besides the name.
RESTORED = (
    *PLAIN,
    *("module", "reuse_factor", "fields"),
    *("dets", "refs", "dets_are_listed", "refs_are_listed"),
)


@undoable(Action.SIZE, Role.EXPERT)
def edit_functions(
    journal: Journal, *, functions: Sequence[int], confirms: bool = False, **changes: Any
) -> None:
    """Makes the same changes to each function. A new name or type confirms one that is open."""
    chosen = chosen_functions(journal, functions)
    if "name" in changes and len(chosen) > 1:
        raise Refused(_("Two functions cannot have the same name."))
    change_functions(journal, chosen, changes)
    if confirms:
        confirm_if_open(journal, [function for function in chosen if not function.is_file])
    journal.outcome = [f"{name}={value_for_history(value)}" for name, value in changes.items()]


def value_for_history(value: Any) -> str:
    """Writes an edited value for history. A list of uses is given by its length."""
    if value is None:
        return ""
    if isinstance(value, list):
        texts = [item for item in value if isinstance(item, str)]
        return " / ".join(texts) or str(len(value))
    return str(value)


def change_functions(journal: Journal, functions: Sequence[Function], changes: Changes) -> None:
    change_each(journal, [(function, changes) for function in functions])


def change_each(journal: Journal, edits: Sequence[Edit]) -> None:
    """Makes each function's own changes. No function may come twice.

    Only a file's name, subgroups and uses cost queries for each.
    """
    corrected = []
    for function, changes in edits:
        kind = changes.get("kind", function.kind)
        require_same_family(function, kind)
        if kind != function.kind or is_renamed(function, changes):
            corrected.append(function)

    journal.update_each(
        (function, edited_columns(function, changes)) for function, changes in edits
    )
    for function, changes in edits:
        if function.is_file and is_renamed(function, changes):
            rename(journal, function, changes["name"])
        if "subgroups" in changes:
            set_subgroups(journal, function, changes["subgroups"])
        if "uses" in changes:
            set_uses(journal, function, changes["uses"])
    take_references_from_lists(journal, [edit for edit in edits if takes_listed_references(*edit)])
    for function, changes in edits:
        if changes.keys() & {"dets", "refs", "kind"}:
            require_possible_size(function)
    confirm_if_open(journal, corrected)


def is_renamed(function: Function, changes: Changes) -> bool:
    return changes.get("name", function.name) != function.name


def require_same_family(function: Function, kind: str) -> None:
    """Refuses a type that would make a transaction of a file, or a file of a transaction."""
    if (kind in FILE_KINDS) != function.is_file:
        raise Refused(_("A file cannot become a transaction, nor the other way round."))


def edited_columns(function: Function, changes: Changes) -> dict[str, Any]:
    """What the changes make of the function's own row."""
    columns = {name: changes[name] for name in PLAIN if name in changes}
    if "modules" in changes:
        columns["module"] = module_text(changes["modules"])
    if "reuse" in changes:
        columns["reuse_factor"] = ""
    if "name" in changes and not function.is_file:
        if not name_key(changes["name"]):
            raise Refused(_("Give a name."))
        columns["name"] = " ".join(changes["name"].split())
    columns = with_first_values(function, columns | size_columns(function, changes))
    # A transaction that is called only 查询 is known by its module.
    if not function.is_file and columns.keys() & {"name", "module"}:
        modules = split_module(columns.get("module", function.module))
        columns |= name_columns(columns.get("name", function.name), function.kind, modules)
    return columns


def size_columns(function: Function, changes: Changes) -> dict[str, Any]:
    """What the changes make of DETs and refs. A number replaces a list, and a list a number."""
    columns: dict[str, Any] = {}
    if "fields" in changes:
        fields = list(dict.fromkeys(changes["fields"]))
        columns["fields"] = fields
        columns["dets"] = len(fields) or None
        columns["dets_are_listed"] = bool(fields)
    if "dets" in changes and changes["dets"] != columns.get("dets", function.dets):
        columns |= {"dets": changes["dets"], "dets_are_listed": False}
    if "refs" in changes and changes["refs"] != function.refs:
        columns |= {"refs": changes["refs"], "refs_are_listed": False}
    return columns


def with_first_values(function: Function, columns: dict[str, Any]) -> dict[str, Any]:
    """Adds `proposed`, which keeps what each column was before the first edit."""
    differing = [name for name, value in columns.items() if getattr(function, name) != value]
    first = {name: getattr(function, name) for name in differing}
    return columns | {"proposed": first | function.proposed}


def gives_list(changes: Changes) -> bool:
    return "subgroups" in changes or "uses" in changes


def takes_listed_references(function: Function, changes: Changes) -> bool:
    """Whether the function's RETs or FTRs are to be counted from its list.

    DETs say nothing of complexity without them, so giving DETs alone has this effect too.
    """
    if changes.get("refs") is not None:
        return False
    gives_dets = "dets" in changes or "fields" in changes
    lacks_references = function.dets is not None and function.refs is None
    return gives_list(changes) or (gives_dets and lacks_references)


def take_references_from_lists(journal: Journal, edits: Sequence[Edit]) -> None:
    references = listed_references([function for function, _changes in edits])
    listed = []
    for function, changes in edits:
        if references[function.pk] or gives_list(changes):
            columns = {"refs": references[function.pk], "refs_are_listed": True}
            listed.append((function, with_first_values(function, columns)))
    journal.update_each(listed)


def set_subgroups(journal: Journal, file: Function, texts: Sequence[str]) -> None:
    """Leaves the file with exactly these subgroups."""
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
        name = find_or_make_name(journal.project, text)
        if name.role == NameRole.NAME:
            message = _("“%(name)s” is a file. Merge it, as a subgroup.")
            raise Refused(message % {"name": name.text})
        move_name(journal, name, file, NameRole.SUBGROUP)
    journal.touch([file], "names")


def remove_subgroup(journal: Journal, subgroup: Name, names: Sequence[Name]) -> None:
    """Takes a subgroup out of its file, in all its spellings among `names`.

    One that was a file stays merged, and becomes an alias of the whole.
    """
    spellings = [name for name in names if len(subgroups_among([subgroup, name])) == 1]
    if subgroup.came_from_id:
        journal.update(spellings, role=NameRole.ALIAS)
    else:
        journal.update(spellings, file_id=None, role="", is_placed=False)


def set_uses(journal: Journal, transaction: Function, uses: Sequence[Changes]) -> None:
    """Leaves the transaction with these uses, each a `file` and whether it `writes`.

    Its uses of files that do not count stay too.
    """
    wanted = {use["file"]: use["writes"] for use in uses}
    files = functions_with_ids(journal.project, list(wanted))
    if transaction.is_file or not all(file.is_file for file in files):
        raise Refused(_("Only a transaction uses files, and it uses nothing else."))
    changes_before = len(journal.changes)
    for use in Use.objects.filter(transaction=transaction).select_related("file"):
        if use.file_id in wanted:
            writes = wanted.pop(use.file_id)
            if writes != use.writes:
                # It is now the expert's word, which clearing a merge does not take back.
                journal.update([use], writes=writes, writes_by_merge=False, came_from_id=None)
        elif use.file.is_counted:
            journal.delete([use])
    new = [Use(transaction=transaction, file_id=pk, writes=writes) for pk, writes in wanted.items()]
    journal.create_all(new)
    if len(journal.changes) > changes_before:
        journal.touch([transaction], "uses")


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
    chosen = chosen_functions(journal, functions)
    for function in chosen:
        if function.proposed.get("name", function.name) != function.name:
            rename(journal, function, function.proposed["name"])
    journal.update_each((function, first_columns(function)) for function in chosen)


def first_columns(function: Function) -> dict[str, Any]:
    """The columns as they were before any edit. What cannot be restored stays in `proposed`."""
    columns = {}
    still_edited = {}
    for name, first_value in function.proposed.items():
        if name in RESTORED:
            columns[name] = first_value
        elif name != "name":
            still_edited[name] = first_value
    modules = split_module(columns.get("module", function.module))
    columns["stem"] = function_stem(function.name, function.kind, modules)
    columns["proposed"] = still_edited
    return columns


@undoable(Action.SIZE, Role.EXPERT)
def move_module(journal: Journal, *, module: Sequence[str], to: Sequence[str]) -> None:
    """Renames or moves a module with all that is under it. An empty `to` dissolves it."""
    path = module_text(module)
    depth = len(split_module(path))
    edits = []
    for function in journal.project.functions.in_module(path):
        inner_modules = function.modules[depth:]
        edits.append((function, {"modules": [*to, *inner_modules]}))
    change_each(journal, edits)
    journal.subjects.append(" / ".join(module))
    journal.outcome = [f"modules={' / '.join(to)}"]
