"""Links a handed-in list's entries to the project's functions, and makes those that it lacks."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from annotation.batches import save_changes, update_columns
from annotation.documents.passages.queries import latest_passages
from annotation.projects.models import Project
from annotation.review.functions.elements import recount_references
from annotation.review.functions.grounds import grounds_of
from annotation.review.functions.matching import KnownTransactions, WantedTransaction
from annotation.review.functions.models import (
    FILE_KINDS,
    HAS_GIVEN_USES,
    Decision,
    Evidence,
    Function,
    Origin,
    Use,
)
from annotation.review.functions.placing import last_position
from annotation.review.functions.queries import ENTRIES
from annotation.review.functions.support import (
    evidence_at,
    first_mentions,
    update_support,
)
from annotation.review.functions.values import function_stem, module_text, name_columns, set_columns
from annotation.review.models import (
    WHOLE_ROLES,
    ListEntry,
    Name,
    NameRole,
)
from annotation.review.naming import delete_functions, find_or_make_names, search_if_unseen
from annotation.review.signals import functions_named
from counting import functions as counting
from counting.functions import Change, Kind
from counting.stored import from_json
from extraction.text import name_key

NO_DECISION = {"decision": "", "decided_by_id": None, "decided_at": None}


class EntryLink(NamedTuple):
    entry: ListEntry
    function: Function


def claim_of(entry: ListEntry) -> counting.Function:
    """What the entry says. A bare name is taken for an ILF."""
    if entry.claim:
        return from_json(counting.Function, entry.claim)
    return counting.Function(entry.name, Kind.ILF)


def new_function(project: Project, entry: ListEntry, position: int) -> Function:
    """The function that an entry claims, not yet stored."""
    claim = claim_of(entry)
    return Function(
        project=project,
        kind=claim.kind.value,
        origin=Origin.DEVELOPER,
        position=position,
        **name_columns(claim.name, claim.kind, claim.modules),
    )


def link_files(project: Project, entries: Sequence[ListEntry]) -> None:
    """Links one batch of entries that name files. Its caller holds the project's lock."""
    names = find_or_make_names(project, [entry.name for entry in entries])
    files = files_of_entries(project, entries, names)

    moves = {}
    for key, file in files.items():
        if names[key].file_id != file.pk:
            role = NameRole.NAME if key == file.key else NameRole.ALIAS
            moves[names[key].pk] = [file.pk, role.value]
    update_columns(Name, ["file_id", "role"], moves)
    name_ids = [name.pk for name in names.values()]
    Name.objects.filter(pk__in=name_ids).update(is_listed=True)
    search_if_unseen(name_ids)

    links = []
    whole_links = []
    for entry in entries:
        name = names[name_key(entry.name)]
        link = EntryLink(entry, files[name.key])
        links.append(link)
        if name.pk in moves or name.role in WHOLE_ROLES:
            whole_links.append(link)
    store_links(project, links, whole_links)


def files_of_entries(
    project: Project, entries: Sequence[ListEntry], names: Mapping[str, Name]
) -> dict[str, Function]:
    """By the key of each entry: the file that has its name, one with its stem, or a new one."""
    stored = project.functions.in_bulk({name.file_id for name in names.values() if name.file_id})
    stems = [function_stem(entry.name, Kind.ILF) for entry in entries]
    # One list's "shift" and "shift record" are two files, and a finding says that they are alike.
    this_list = project.entries.filter(handover=entries[0].handover_id)
    is_on_this_list = Exists(this_list.filter(function=OuterRef("pk")))
    free_by_stem = {}
    for file in project.functions.with_stems(stems).filter(~is_on_this_list, target=None):
        free_by_stem[file.stem] = stored.setdefault(file.pk, file)
    for file in stored.values():
        if file.key in names:
            free_by_stem.pop(file.stem, None)

    position = last_position(project)
    files: dict[str, Function] = {}
    for entry, stem in zip(entries, stems, strict=True):
        name = names[name_key(entry.name)]
        if name.key in files:
            continue
        if name.file_id and stays_in_its_file(name, stored[name.file_id]):
            files[name.key] = stored[name.file_id]
        elif stem in free_by_stem:
            files[name.key] = free_by_stem.pop(stem)
        else:
            files[name.key] = new_function(project, entry, position)
    Function.objects.bulk_create(file for file in files.values() if file.pk is None)
    return files


def stays_in_its_file(name: Name, file: Function) -> bool:
    """Whether a listed name stays where it is.

    One that only a draft takes for a part does not: it is claimed as a file, and needs a verdict.
    """
    return name.role in WHOLE_ROLES or name.is_placed or bool(file.verdict)


def pair_entries(
    project: Project, entries: Sequence[ListEntry]
) -> list[tuple[ListEntry, int | None]]:
    """Gives each entry the id of the stored transaction that it is. It needs no lock."""
    identities = []
    wanted: dict[tuple[str, str], WantedTransaction] = {}
    for claim in map(claim_of, entries):
        identity = claim_identity(claim)
        identities.append(identity)
        wanted.setdefault(identity, WantedTransaction(claim.name, claim.kind, claim.modules))
    found = KnownTransactions(project).pair_up(list(wanted.values()))
    ids = dict(zip(wanted, found, strict=True))
    return [(entry, ids[identity]) for entry, identity in zip(entries, identities, strict=True)]


def claim_identity(claim: counting.Function) -> tuple[str, str]:
    """A key and a stem, equal for a transaction that one list has twice. That counts once."""
    return name_key(claim.name), function_stem(claim.name, claim.kind, claim.modules)


def link_transactions(project: Project, batch: Sequence[tuple[ListEntry, int | None]]) -> None:
    """Links one batch from `pair_entries`. Its caller holds the project's lock."""
    by_id = project.functions.in_bulk([pk for _entry, pk in batch if pk])
    identities = [claim_identity(claim_of(entry)) for entry, _pk in batch]
    # An earlier batch may have made it, since the entries were paired.
    by_identity = {}
    for function in project.functions.transactions().with_stems(stem for _key, stem in identities):
        by_identity[function.key, function.stem] = by_id.setdefault(function.pk, function)

    position = last_position(project)
    links = []
    new = []
    for (entry, pk), identity in zip(batch, identities, strict=True):
        if pk not in by_id and identity not in by_identity:
            by_identity[identity] = new_function(project, entry, position)
            new.append(by_identity[identity])
        links.append(EntryLink(entry, by_id.get(pk) or by_identity[identity]))
    Function.objects.bulk_create(new)
    grounds = grounds_of(project, new)
    Use.objects.bulk_create(grounds.uses)
    Evidence.objects.bulk_create(grounds.evidence)
    store_links(project, links, whole_links=links)


def store_links(
    project: Project, links: Sequence[EntryLink], whole_links: Sequence[EntryLink]
) -> None:
    """Stores the links, and gives each function the values of the first entry that claims it.

    `whole_links` are those whose entry names its whole function, and not a subgroup or a field.
    """
    function_ids = {entry.pk: [function.pk] for entry, function in links}
    update_columns(ListEntry, ["function_id"], function_ids)
    first_entries: dict[Function, ListEntry] = {}
    for entry, function in whole_links:
        first_entries.setdefault(function, entry)
    changes = {}
    for function, entry in first_entries.items():
        changes[function] = set_columns(function, listed_columns(function, entry))
    save_changes(changes)
    ids = [function.pk for function in first_entries]
    Evidence.objects.bulk_create(evidence_cited_by_entries(project, whole_links))
    Evidence.objects.bulk_create(first_mentions(project, ids))
    update_support(project, ids)
    recount_references(ids)
    functions_named.send(Function, project=project, function_ids=ids)


def listed_columns(function: Function, entry: ListEntry) -> dict[str, Any]:
    """The columns that an entry sets. It overrules the draft, but not an expert."""
    columns: dict[str, Any] = {"is_listed": True, "is_perhaps": False}
    if function.decision == Decision.REJECTED:
        columns |= NO_DECISION
    if function.verdict or not entry.claim:
        return columns
    claim = claim_of(entry)
    if function.baseline_id and claim.change is Change.ADDED:
        return columns  # It calls new what the application has, which is a finding.
    claimed = {
        "kind": claim.kind.value,
        "change": claim.change.value,
        "reuse": claim.reuse.value,
        "reuse_factor": str(claim.reuse_factor or ""),
        "complexity": claim.complexity.value if claim.complexity else "",
        "dets": claim.dets,
        "refs": claim.refs,
        "module": module_text(claim.modules) or function.module,
        "description": claim.description,
        "remarks": claim.remarks,
        "owner": claim.owner or function.owner,
    }
    if is_known_interface(function):
        del claimed["kind"]
    if function.baseline_id and claim.dets is None and not claim.complexity:
        for name in ("complexity", "dets", "refs"):
            del claimed[name]
    columns |= {name: value for name, value in claimed.items() if name not in function.proposed}
    if claim.kind not in FILE_KINDS and "name" not in function.proposed:
        columns |= name_columns(claim.name, claim.kind, claim.modules)
    return columns


def is_known_interface(function: Function) -> bool:
    """Whether the documents name the system that keeps the file, which outweighs a list."""
    return function.drafted_kind == function.kind == Kind.EIF and bool(function.owner)


def evidence_cited_by_entries(project: Project, links: Sequence[EntryLink]) -> list[Evidence]:
    """New evidence for functions that have none: the requirements that the developers cite."""
    cited = set()
    for entry, function in links:
        if entry.requirement_id:
            cited.add((function.pk, entry.requirement_id))
    if not cited:
        return []
    bare = Function.objects.filter(pk__in=[pk for pk, _row_id in cited], evidence=None)
    bare_ids = set(bare.values_list("pk", flat=True))
    passages = latest_passages(project).filter(requirement__in=[row_id for _pk, row_id in cited])
    by_row = {passage.requirement_id: passage for passage in passages.select_related("requirement")}
    return [
        evidence_at(pk, by_row[row_id], 0)
        for pk, row_id in sorted(cited)
        if pk in bare_ids and row_id in by_row
    ]


def withdraw(project: Project, function_ids: Sequence[int]) -> None:
    """Follows functions whose entries a later sheet has replaced.

    One that is on no list any more goes, unless a draft has it or someone has said something of it.
    """
    unlisted = project.functions.filter(~Exists(ENTRIES), pk__in=function_ids)
    ids = list(unlisted.values_list("pk", flat=True))
    functions = project.functions.filter(pk__in=ids)
    functions.update(is_listed=False)
    Name.objects.filter(file__in=ids).update(is_listed=False)
    not_acted_on = functions.filter(verdict="", decision="", proposed={}, sources=None)
    changes = {}
    for function in not_acted_on.exclude(drafted_name=""):
        changes[function] = set_columns(function, drafted_columns(function))
    save_changes(changes)

    only_listed = not_acted_on.filter(drafted_name="", comments=None)
    users = project.functions.filter(HAS_GIVEN_USES)
    is_used = Exists(Use.objects.filter(file=OuterRef("pk"), transaction__in=users))
    # An expert's list of a transaction's files keeps the row, though not in the count.
    kept = list(only_listed.filter(is_used).values_list("pk", flat=True))
    project.functions.filter(pk__in=kept).update(is_perhaps=True)
    recount_references(kept)
    gone = list(only_listed.exclude(pk__in=kept).values_list("pk", flat=True))
    delete_functions(project.functions.filter(pk__in=gone))


def drafted_columns(function: Function) -> dict[str, Any]:
    """The row as the draft gave it, without what the withdrawn entry said."""
    columns: dict[str, Any] = {"origin": Origin.DRAFT}
    cleared = ["reuse", "reuse_factor", "description", "remarks"]
    if function.baseline_id:
        columns["change"] = Change.UNCHANGED.value
    else:
        columns["kind"] = function.drafted_kind
        cleared += ["change", "complexity", "dets", "refs"]
    blank = Function()
    return columns | {name: getattr(blank, name) for name in cleared}
