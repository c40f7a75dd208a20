"""Stores a draft's transactions, and their uses of files."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from annotation.batches import insert_rows
from annotation.review.functions.drafted.batch import Candidate, Drafting
from annotation.review.functions.matching import KnownTransactions, Wanted
from annotation.review.functions.models import Function, Use
from annotation.review.functions.values import function_stem

if TYPE_CHECKING:
    from counting.draft.rows import DraftRow

Paired = tuple[Candidate, int | None]
# Further evidence is often a passage that names many transactions.
PASSAGES_COMPARED = 2


def pair_candidates(drafting: Drafting, candidates: Sequence[Candidate]) -> list[Paired]:
    """Gives each candidate the id of the stored transaction that it is. It needs no lock."""
    wanted = []
    for row, _is_perhaps in candidates:
        best = row.evidence[:PASSAGES_COMPARED]
        passage_ids = [drafting.sources[each.passage].passage_id for each in best]
        wanted.append(Wanted(row.name, row.kind, row.module, passage_ids))
    return list(zip(candidates, KnownTransactions(drafting.project).pair_up(wanted), strict=True))


def store_transactions(drafting: Drafting, batch: Sequence[Paired]) -> None:
    """Stores one batch. Its caller holds the project's lock."""
    functions = drafting.project.functions
    known = functions.in_bulk([pk for _candidate, pk in batch if pk])
    stems = {
        at: function_stem(each.row.name, each.row.kind, each.row.module)
        for at, (each, pk) in enumerate(batch)
        if pk not in known
    }
    # Someone may have added it since the candidates were paired.
    added = functions.with_stems(stems.values()).filter(drafted_name="").exclude(pk__in=known)
    by_stem = {function.stem: function for function in added}
    pairs: list[tuple[Candidate, Function | None]] = []
    for at, (candidate, pk) in enumerate(batch):
        pairs.append((candidate, known.get(pk) or by_stem.pop(stems[at], None)))
    before = set(drafting.stored_ids)
    give_uses(drafting, drafting.store(pairs))
    drafting.end_batch(list(drafting.stored_ids - before))


def give_uses(drafting: Drafting, rows: Mapping[int, "DraftRow"]) -> None:
    """A transaction whose list an expert has set or counted keeps it."""
    listed = Function.objects.filter(pk__in=rows, refs_are_listed=True)
    fixed = set(listed.values_list("pk", flat=True))
    stored: dict[int, dict[int, bool]] = defaultdict(dict)
    uses = Use.objects.filter(transaction__in=rows)
    for pk, file_id, writes in uses.values_list("transaction", "file", "writes"):
        stored[pk][file_id] = writes
    named = {drafting.file_ids.get(use.file, 0) for row in rows.values() for use in row.uses}
    files = set(Function.objects.filter(pk__in=named).values_list("pk", flat=True))

    stale = []
    new = []
    for pk, row in rows.items():
        wanted: dict[int, bool] = {}
        for use in row.uses:
            if (file_id := drafting.file_ids.get(use.file, 0)) in files:
                wanted[file_id] = use.writes or wanted.get(file_id, False)
        if wanted != stored[pk] and pk not in fixed:
            stale.append(pk)
            new += [(pk, file_id, writes) for file_id, writes in wanted.items()]
    Use.objects.filter(transaction__in=stale).delete()
    insert_rows(Use, ["transaction", "file", "writes"], new)
