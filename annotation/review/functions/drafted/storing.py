"""Takes a whole draft into a project, in short batches."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from django.db.models import Exists, OuterRef, Q

from annotation.jobs.running import Run
from annotation.projects.jobs.batching import in_batches, one_batch
from annotation.review.functions.drafted.batch import Candidate, Drafting
from annotation.review.functions.drafted.files import store_files
from annotation.review.functions.drafted.transactions import pair_candidates, store_transactions
from annotation.review.functions.elements import recount_references
from annotation.review.functions.models import Use
from annotation.review.naming import delete_functions, request_search

if TYPE_CHECKING:
    from counting.draft.rows import Draft

T = TypeVar("T")


def store_draft(run: Run, drafting: Drafting, draft: "Draft") -> None:
    candidates = [Candidate(row, is_perhaps=False) for row in draft.functions]
    candidates += [Candidate(row, is_perhaps=True) for row in draft.perhaps]
    files = [each for each in candidates if each.row.kind.is_data]
    transactions = [each for each in candidates if not each.row.kind.is_data]
    project = drafting.project

    def while_open(items: Sequence[T], write: Callable[[Drafting, Sequence[T]], None]) -> None:
        store = partial(write, drafting)
        in_batches(run, items, lambda some: project.closed_at or store(some))

    while_open(files, store_files)
    while_open(pair_candidates(drafting, transactions), store_transactions)
    drafted = project.functions.exclude(drafted_name="")
    # Transactions go first, so that their uses do not keep a file.
    for rows in (drafted.transactions(), drafted.files()):
        left_out = set(rows.values_list("pk", flat=True)) - drafting.stored_ids
        while_open(sorted(left_out), drop_functions)
    if left_out:
        # The own name of a dropped file is free now, for the file that has it as an alias.
        drafting.stored_ids.clear()
        while_open(files, store_files)
    with one_batch(run):
        if project.names.filter(is_search_due=True).exists():
            request_search(project)


def drop_functions(drafting: Drafting, ids: Sequence[int]) -> None:
    """Takes away rows of an earlier draft that this one lacks, unless someone has acted on them.

    One that is scored, commented on, or used by a row that someone acted on becomes a perhaps.
    """
    functions = drafting.project.functions.filter(pk__in=ids)
    if drafting.is_scored:
        functions.update(is_scored=False)
    others = drafting.project.functions.untouched()
    is_used = Exists(Use.objects.filter(file=OuterRef("pk")).exclude(transaction__in=others))
    is_on_it = Q(function=OuterRef("pk")) | Q(item__file=OuterRef("pk"))
    has_comments = Exists(drafting.project.comments.filter(is_on_it))
    is_kept = Q(is_used) | Q(has_comments) | Q(is_scored=True)
    kept = list(functions.untouched().filter(is_kept).values_list("pk", flat=True))
    functions.filter(pk__in=kept).update(is_perhaps=True)
    recount_references(kept)

    delete_functions(functions.untouched().exclude(pk__in=kept))
