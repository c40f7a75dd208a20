"""Stores a draft's transactions, and their uses of files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from annotation.batches import insert_rows
from annotation.review.functions.drafted.batch import Candidate, Drafting
from annotation.review.functions.matching import KnownTransactions, WantedTransaction
from annotation.review.functions.models import HAS_GIVEN_USES, Function, Use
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
        passage_ids = [drafting.sources[evidence.passage].passage_id for evidence in best]
        wanted.append(WantedTransaction(row.name, row.kind, row.module, passage_ids))
    ids = KnownTransactions(drafting.project).pair_up(wanted)
    return list(zip(candidates, ids, strict=True))


def store_transactions(drafting: Drafting, batch: Sequence[Paired]) -> None:
    """Stores one batch. Its caller holds the project's lock."""
    functions = drafting.project.functions
    known = functions.in_bulk([pk for _candidate, pk in batch if pk])
    unpaired_stems = {}
    for index, (candidate, pk) in enumerate(batch):
        if pk not in known:
            row = candidate.row
            unpaired_stems[index] = function_stem(row.name, row.kind, row.module)
    # Someone may have added it since the candidates were paired.
    undrafted = functions.filter(drafted_name="").exclude(pk__in=known)
    added = {function.stem: function for function in undrafted.with_stems(unpaired_stems.values())}

    pairs = []
    for index, (candidate, pk) in enumerate(batch):
        function = known.get(pk) or added.pop(unpaired_stems[index], None)
        pairs.append((candidate, function))
    stored_before = set(drafting.stored_ids)
    give_uses(drafting, drafting.store(pairs))
    drafting.end_batch(list(drafting.stored_ids - stored_before))


def give_uses(drafting: Drafting, rows: Mapping[int, "DraftRow"]) -> None:
    """Gives each transaction its row's uses, unless an expert has set or counted its own."""
    given = Function.objects.filter(HAS_GIVEN_USES, pk__in=rows)
    fixed = set(given.values_list("pk", flat=True))
    stored: dict[int, dict[int, bool]] = defaultdict(dict)
    uses = Use.objects.filter(transaction__in=rows)
    for pk, file_id, writes in uses.values_list("transaction", "file", "writes"):
        stored[pk][file_id] = writes
    file_ids = files_used(drafting, rows.values())

    stale = []
    new = []
    for pk, row in rows.items():
        # Two of the draft's files may be one stored file. A write to either is a write to it.
        wanted: dict[int, bool] = {}
        for use in row.uses:
            if use.file in file_ids:
                file_id = file_ids[use.file]
                wanted[file_id] = use.writes or wanted.get(file_id, False)
        if wanted != stored[pk] and pk not in fixed:
            stale.append(pk)
            new += [(pk, file_id, writes) for file_id, writes in wanted.items()]
    Use.objects.filter(transaction__in=stale).delete()
    insert_rows(Use, ["transaction", "file", "writes"], new)


def files_used(drafting: Drafting, rows: Iterable["DraftRow"]) -> dict[str, int]:
    """The ids of the files that these rows use and that are still there, by their drafted names."""
    file_ids = {}
    for row in rows:
        for use in row.uses:
            if use.file in drafting.file_ids:
                file_ids[use.file] = drafting.file_ids[use.file]
    present = set(Function.objects.filter(pk__in=file_ids.values()).values_list("pk", flat=True))
    return {name: pk for name, pk in file_ids.items() if pk in present}
