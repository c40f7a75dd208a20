"""Takes a whole draft into a project, in short batches."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from django.db.models import Exists, OuterRef, Q

from annotation.jobs.running import Run
from annotation.projects.jobs.batching import in_batches, one_batch
from annotation.review.functions.drafted.batch import Candidate, Drafting
from annotation.review.functions.drafted.files import store_files
from annotation.review.functions.drafted.transactions import pair_candidates, store_transactions
from annotation.review.functions.elements import recount_references
from annotation.review.functions.models import FunctionQuerySet, Use
from annotation.review.naming import delete_functions, request_search_if_due

if TYPE_CHECKING:
    from counting.draft.rows import Draft

T = TypeVar("T")


def store_draft(run: Run, drafting: Drafting, draft: "Draft") -> None:
    """Stores the draft's rows, and takes away those of earlier drafts that it lacks."""
    candidates = [Candidate(row, is_perhaps=False) for row in draft.functions]
    candidates += [Candidate(row, is_perhaps=True) for row in draft.perhaps]
    files = [candidate for candidate in candidates if candidate.row.kind.is_data]
    transactions = [candidate for candidate in candidates if not candidate.row.kind.is_data]
    write_while_open(run, drafting, files, store_files)
    write_while_open(run, drafting, pair_candidates(drafting, transactions), store_transactions)

    # Transactions go first, so that their uses do not keep a file.
    drafted = drafting.project.functions.exclude(drafted_name="")
    write_while_open(run, drafting, left_out(drafting, drafted.transactions()), drop_functions)
    old_files = left_out(drafting, drafted.files())
    write_while_open(run, drafting, old_files, drop_functions)
    if old_files and left_out(drafting, drafted.files()) != old_files:
        # The own name of a deleted file is free, for the file that has it as an alias.
        drafting.stored_ids.clear()
        write_while_open(run, drafting, files, store_files)
    with one_batch(run):
        request_search_if_due(drafting.project)


def write_while_open(
    run: Run, drafting: Drafting, items: Sequence[T], write: Callable[[Drafting, Sequence[T]], None]
) -> None:
    """Writes the items in batches, and skips the rest once the review is closed."""

    def write_batch(batch: Sequence[T]) -> None:
        if not drafting.project.closed_at:
            write(drafting, batch)

    in_batches(run, items, write_batch)


def left_out(drafting: Drafting, functions: FunctionQuerySet) -> list[int]:
    """The ids of those functions that this draft lacks."""
    return sorted(set(functions.values_list("pk", flat=True)) - drafting.stored_ids)


def drop_functions(drafting: Drafting, ids: Sequence[int]) -> None:
    """Takes away rows of an earlier draft that this one lacks, unless someone has acted on them.

    One that is scored, commented on, or used by a row that someone acted on becomes a perhaps.
    """
    functions = drafting.project.functions.filter(pk__in=ids)
    if drafting.is_scored:
        functions.update(is_scored=False)
    untouched = drafting.project.functions.untouched()
    is_used = Exists(Use.objects.filter(file=OuterRef("pk")).exclude(transaction__in=untouched))
    is_on_it = Q(function=OuterRef("pk")) | Q(item__file=OuterRef("pk"))
    has_comments = Exists(drafting.project.comments.filter(is_on_it))
    is_kept = Q(is_used) | Q(has_comments) | Q(is_scored=True)
    kept = list(functions.untouched().filter(is_kept).values_list("pk", flat=True))
    functions.filter(pk__in=kept).update(is_perhaps=True)
    recount_references(kept)

    delete_functions(functions.untouched().exclude(pk__in=kept))
