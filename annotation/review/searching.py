"""The job that looks for names in a project's whole text. It reads outside the lock."""

from collections import defaultdict
from collections.abc import Sequence

from annotation.documents.models import Requirement, State
from annotation.documents.names import find_spans
from annotation.jobs.running import Run
from annotation.projects.jobs.batching import in_batches, project_of
from annotation.projects.requests import request_usage
from annotation.review.judging import mark_judged
from annotation.review.lapsing import lapse_unsupported
from annotation.review.models import FROM_SEARCH, Evidence, ReviewItem, SearchReason
from annotation.review.naming import store_matches
from annotation.review.shelving import update_shelf


def search(run: Run) -> None:
    due = list(ReviewItem.with_shelved.filter(project=project_of(run)).exclude(search_due=""))
    if searched := [item for item in due if item.search_due != SearchReason.SHELVED]:
        store_evidence(run, searched)
        in_batches(run, searched, lambda items: follow_search(run, items))
    if shelved := [item for item in due if item.search_due == SearchReason.SHELVED]:
        unshelve_named(run, shelved)
    if due:
        request_usage(project_of(run))


def store_evidence(run: Run, items: Sequence[ReviewItem]) -> None:
    project = project_of(run)
    found = find_spans(project.requirements.current(), [item.name for item in items])
    item_ids = {item.key: item.pk for item in items}

    def write(ids: Sequence[int]) -> None:
        # Rows and items may have changed since they were read.
        rows = Requirement.objects.filter(pk__in=ids).current()
        wanted = {pk: dict(found[pk]) for pk in rows.values_list("pk", flat=True)}
        stored = Evidence.objects.filter(FROM_SEARCH, requirement__in=wanted)
        for each in stored.defer("usage"):
            if item_ids.get(wanted[each.requirement_id].get(each.span, "")) == each.item_id:
                del wanted[each.requirement_id][each.span]
        named: set[int] = set()
        for keys in wanted.values():
            named.update(item_ids[key] for key in keys.values() if key in item_ids)
        still_searched = ReviewItem.with_shelved.filter(pk__in=named, is_searched=True)
        store_matches(wanted, dict(still_searched.values_list("key", "pk")))

    in_batches(run, list(found), write)


def follow_search(run: Run, searched: Sequence[ReviewItem]) -> None:
    items = ReviewItem.with_shelved.filter(pk__in=[item.pk for item in searched])
    given = items.filter(search_due=SearchReason.GIVEN)
    mark_judged(list(given.exclude(verdict="", decision="")))
    lapse_unsupported(project_of(run), items.filter(search_due=SearchReason.BARE, is_shelved=False))
    items.exclude(search_due=SearchReason.SHELVED).update(search_due="")


def unshelve_named(run: Run, items: Sequence[ReviewItem]) -> None:
    """Brings back the confirmed names that an unfinished row in scope holds."""
    project = project_of(run)
    unfinished = project.requirements.current().exclude(state=State.DONE)
    rows_by_key = defaultdict(list)
    for row_id, keys in find_spans(unfinished, [item.name for item in items]).items():
        for key in keys.values():
            rows_by_key[key].append(row_id)

    def write(batch: Sequence[ReviewItem]) -> None:
        ids = [item.pk for item in batch]
        due = ReviewItem.with_shelved.filter(pk__in=ids, search_due=SearchReason.SHELVED)
        due.update(search_due="")
        row_ids = set()
        for item in batch:
            row_ids.update(rows_by_key[item.key])
        update_shelf(project, ids, among=unfinished.filter(pk__in=row_ids))

    in_batches(run, items, write)
