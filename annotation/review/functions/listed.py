"""Links a handed-in list's entries to the project's functions, and makes those that it lacks."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef

from annotation.batches import update_columns
from annotation.documents.models import StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.projects.models import Project
from annotation.review.functions.drafted.batch import set_columns
from annotation.review.functions.grounds import grounds_of
from annotation.review.functions.matching import KnownTransactions, Wanted
from annotation.review.functions.models import FILE_KINDS, Decision, Evidence, Function, Origin, Use
from annotation.review.functions.placing import last_position
from annotation.review.functions.support import first_mentions, quotation, update_support
from annotation.review.functions.values import function_stem, module_text, name_columns
from annotation.review.models import IS_HANDED_IN, WHOLE_ROLES, ListEntry, Name, NameRole
from annotation.review.naming import delete_functions, find_or_make_names, search_if_unseen
from annotation.review.signals import functions_named
from counting import functions as counting
from counting.functions import Change, Kind
from counting.stored import from_json
from extraction.text import name_key

Linked = tuple[ListEntry, Function]
NO_DECISION = {"decision": "", "decided_by_id": None, "decided_at": None}


def claim_of(entry: ListEntry) -> counting.Function:
    """What the entry says. A bare name is taken for an ILF."""
    if entry.claim:
        return from_json(counting.Function, entry.claim)
    return counting.Function(entry.name, Kind.ILF)


def new_function(project: Project, entry: ListEntry, position: int) -> Function:
    claim = claim_of(entry)
    return Function(
        project=project,
        kind=claim.kind.value,
        origin=Origin.DEVELOPER,
        position=position,
        **name_columns(claim.name, claim.kind, claim.modules),
    )


def link_files(project: Project, entries: Sequence[ListEntry]) -> None:
    """Links one batch. Its caller holds the project's lock."""
    names = find_or_make_names(project, [entry.name for entry in entries])
    files = project.functions.in_bulk({name.file_id for name in names.values() if name.file_id})
    stems = [function_stem(entry.name, Kind.ILF) for entry in entries]
    # One list's "shift" and "shift record" are two files, and a finding says that they are alike.
    this_list = project.entries.filter(handover=entries[0].handover_id)
    is_on_this_list = Exists(this_list.filter(function=OuterRef("pk")))
    alike = project.functions.with_stems(stems).filter(~is_on_this_list, target=None)
    by_stem = {file.stem: files.setdefault(file.pk, file) for file in alike}
    for file in files.values():
        if file.key in names:
            by_stem.pop(file.stem, None)

    position = last_position(project)
    homes: dict[str, Function] = {}
    for entry, stem in zip(entries, stems, strict=True):
        name = names[name_key(entry.name)]
        if name.key in homes:
            continue
        if stays_in_its_file(name, files):
            homes[name.key] = files[name.file_id]
        elif stem in by_stem:
            homes[name.key] = by_stem.pop(stem)
        else:
            homes[name.key] = new_function(project, entry, position)
    Function.objects.bulk_create(file for file in homes.values() if file.pk is None)

    moves = {}
    for key, file in homes.items():
        if names[key].file_id != file.pk:
            role = NameRole.NAME if key == file.key else NameRole.ALIAS
            moves[names[key].pk] = [file.pk, role.value]
    update_columns(Name, ["file_id", "role"], moves)
    name_ids = [name.pk for name in names.values()]
    Name.objects.filter(pk__in=name_ids).update(is_listed=True)
    search_if_unseen(name_ids)

    linked = [(entry, homes[name_key(entry.name)]) for entry in entries]
    parts = {
        key for key, name in names.items() if name.pk not in moves and name.role not in WHOLE_ROLES
    }
    store_links(
        project, linked, speaking=[pair for pair in linked if name_key(pair[0].name) not in parts]
    )


def stays_in_its_file(name: Name, files: dict[int | None, Function]) -> bool:
    """What only a draft takes for a part is claimed as a file, so it needs a verdict of its own."""
    if name.file_id is None:
        return False
    return name.role in WHOLE_ROLES or name.is_placed or bool(files[name.file_id].verdict)


def pair_entries(
    project: Project, entries: Sequence[ListEntry]
) -> list[tuple[ListEntry, int | None]]:
    """Gives each entry the id of the stored transaction that it is. It needs no lock."""
    wanted: dict[tuple[str, str], Wanted] = {}
    for entry in entries:
        claim = claim_of(entry)
        wanted.setdefault(claim_identity(claim), Wanted(claim.name, claim.kind, claim.modules))
    ids = dict(zip(wanted, KnownTransactions(project).pair_up(list(wanted.values())), strict=True))
    return [(entry, ids[claim_identity(claim_of(entry))]) for entry in entries]


def claim_identity(claim: counting.Function) -> tuple[str, str]:
    """Equal for a transaction that one list has twice, as under two modules. It counts once."""
    return name_key(claim.name), function_stem(claim.name, claim.kind, claim.modules)


def link_transactions(project: Project, batch: Sequence[tuple[ListEntry, int | None]]) -> None:
    """Links one batch. Its caller holds the project's lock."""
    known = project.functions.in_bulk([pk for _entry, pk in batch if pk])
    keys = [claim_identity(claim_of(entry)) for entry, _pk in batch]
    same = project.functions.transactions().with_stems(stem for _key, stem in keys)
    homes = {(each.key, each.stem): known.setdefault(each.pk, each) for each in same}
    position = last_position(project)
    linked = []
    new = []
    for (entry, pk), key in zip(batch, keys, strict=True):
        function = known.get(pk) or homes.get(key)
        if function is None:
            function = homes[key] = new_function(project, entry, position)
            new.append(function)
        linked.append((entry, function))
    Function.objects.bulk_create(new)
    grounds = grounds_of(project, new)
    Use.objects.bulk_create(grounds.uses)
    Evidence.objects.bulk_create(grounds.evidence)
    store_links(project, linked, speaking=linked)


def store_links(project: Project, linked: Sequence[Linked], *, speaking: Sequence[Linked]) -> None:
    """`speaking` are the entries that stand for the whole of their function."""
    update_columns(ListEntry, ["function_id"], {entry.pk: [each.pk] for entry, each in linked})
    first_entries: dict[Function, ListEntry] = {}
    for entry, function in speaking:
        first_entries.setdefault(function, entry)
    for function, entry in first_entries.items():
        if changed := set_columns(function, listed_columns(function, entry)):
            function.save(update_fields=changed)
    ids = [function.pk for function in first_entries]
    Evidence.objects.bulk_create(evidence_cited_by_entries(project, speaking))
    Evidence.objects.bulk_create(first_mentions(project, ids))
    update_support(project, ids)
    functions_named.send(Function, project=project, function_ids=ids)


def listed_columns(function: Function, entry: ListEntry) -> dict[str, Any]:
    """What the entry says replaces what the draft says, but not what an expert has said."""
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
    """The documents name the system that keeps it, which outweighs the type on a list."""
    return function.drafted_kind == function.kind == Kind.EIF and bool(function.owner)


def evidence_cited_by_entries(project: Project, linked: Sequence[Linked]) -> list[Evidence]:
    """The requirements that the developers cite, for functions that have no evidence."""
    cited = {(each.pk, entry.requirement_id) for entry, each in linked if entry.requirement_id}
    if not cited:
        return []
    bare = Function.objects.filter(pk__in=[pk for pk, _row_id in cited], evidence=None)
    bare_ids = set(bare.values_list("pk", flat=True))
    passages = StoredPassage.objects.filter(
        requirement__in=[row_id for _pk, row_id in cited], version__in=latest_versions(project)
    )
    by_row = {each.requirement_id: each for each in passages.select_related("requirement")}
    evidence = []
    for pk, row_id in sorted(cited):
        if pk in bare_ids and (passage := by_row.get(row_id)):
            text, start = quotation(passage.text, 0)
            evidence.append(Evidence(function_id=pk, passage=passage, text=text, start=start))
    return evidence


def withdraw(project: Project, function_ids: Sequence[int]) -> None:
    """Follows functions whose entries a later sheet has replaced.

    One that is on no list any more goes, unless a draft has it or someone has said something of it.
    """
    is_on_a_list = Exists(ListEntry.objects.filter(IS_HANDED_IN, function=OuterRef("pk")))
    unlisted = project.functions.filter(~is_on_a_list, pk__in=function_ids)
    ids = list(unlisted.values_list("pk", flat=True))
    functions = project.functions.filter(pk__in=ids)
    functions.update(is_listed=False)
    Name.objects.filter(file__in=ids).update(is_listed=False)
    unspoken = functions.filter(verdict="", decision="", proposed={}, sources=None)
    for function in unspoken.exclude(drafted_name=""):
        function.save(update_fields=set_columns(function, drafted_columns(function)))

    gone = list(unspoken.filter(drafted_name="", comments=None).values_list("pk", flat=True))
    delete_functions(project.functions.filter(pk__in=gone))


def drafted_columns(function: Function) -> dict[str, Any]:
    """The row as the draft gave it, without the withdrawn entry's sizes."""
    blank = Function()
    sizes = ("reuse", "reuse_factor", "description", "remarks")
    columns = {name: getattr(blank, name) for name in sizes} | {"origin": Origin.DRAFT}
    if function.baseline_id:
        return columns | {"change": Change.UNCHANGED.value}
    columns |= {name: getattr(blank, name) for name in ("change", "complexity", "dets", "refs")}
    return columns | {"kind": function.drafted_kind}
