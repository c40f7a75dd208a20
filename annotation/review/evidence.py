"""Keeps review items and their evidence in step with labels and suggestions.

Callers hold the project's lock.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from annotation.batches import insert_rows
from annotation.documents.labels.store import Labels, read_labels
from annotation.documents.models import Requirement, RequirementQuerySet
from annotation.documents.names import can_be_name
from annotation.labelling.suggested import fair_suggestions_of, suggestions_of
from annotation.projects.models import Project
from annotation.projects.requests import request_usage
from annotation.review.lapsing import revive_supported
from annotation.review.models import (
    FROM_SEARCH,
    Evidence,
    ReviewItem,
    SearchReason,
    Verdict,
)
from annotation.review.naming import items_named, request_search, search_for
from annotation.review.shelving import (
    drop_shelved_evidence,
    shelve_evidence,
    shelve_if_named,
    update_shelf,
)
from extraction.records import Span
from extraction.text import name_key


class Mention(NamedTuple):
    row_id: int
    span: Span
    is_labelled: bool
    confidence: float | None


def mentions(row: Requirement, labels: Labels) -> Iterator[Mention]:
    """An expert's word on a row outranks the model's, so a finished row has its labels and nothing
    else.
    """
    fair = fair_suggestions_of(row)
    shown = list(fair or ())
    if fair is None or not labels.done:
        # What people saw and judged stays; a later model may add to it.
        taken = [each.span for each in shown]
        shown += [each for each in suggestions_of(row) if each.span.is_clear_of(taken)]
    suggested = {each.span: each.confidence for each in shown}
    for span in labels.spans:
        yield Mention(row.pk, span, True, suggested.get(span))
    for span, confidence in suggested.items():
        if not labels.done and span not in labels.dismissed and span.is_clear_of(labels.spans):
            yield Mention(row.pk, span, False, confidence)


def gather_evidence(
    project: Project, rows: Collection[Requirement], labels: Mapping[int, Labels]
) -> None:
    shelve_evidence(project, [row.pk for row in rows if row.is_out_of_scope])
    wanted = {
        mention: name
        for row in rows
        if row.is_current
        for mention in mentions(row, labels[row.pk])
        if can_be_name(name := mention.span.of(row.text))
    }
    stored = (
        Evidence.objects.filter(requirement__in=[row.pk for row in rows])
        .exclude(FROM_SEARCH)
        .defer("usage")
    )
    outdated = [
        each
        for each in stored
        if not wanted.pop(
            Mention(each.requirement_id, each.span, each.is_labelled, each.confidence), None
        )
    ]
    items = items_named(project, wanted.values())
    item_ids = {name: items[name_key(name)].pk for name in set(wanted.values())}
    insert_rows(
        Evidence,
        ["item", "requirement", "start", "end", "is_labelled", "confidence"],
        [
            (item_ids[name], each.row_id, *each.span, each.is_labelled, each.confidence)
            for each, name in wanted.items()
        ],
    )
    update_shelf(project, [item.pk for item in items.values() if item.is_shelved])
    stop_searching([item.pk for item in items.values() if item.is_bare])
    revive_supported(project, items.values())
    if outdated:
        Evidence.objects.filter(pk__in=[each.pk for each in outdated]).delete()
        # Which verb acts on a name depends on the other names in its row.
        beside = Evidence.objects.filter(requirement__in={each.requirement_id for each in outdated})
        beside.exclude(usage__isnull=True).update(usage=None)
        review_bare_items(
            project, {each.item_id for each in outdated} - {item.pk for item in items.values()}
        )


def stop_searching(item_ids: Collection[int]) -> None:
    """For items that were searched for only because they had lost their evidence."""
    if item_ids:
        Evidence.objects.filter(FROM_SEARCH, item__in=item_ids).delete()
        items = ReviewItem.with_shelved.filter(pk__in=item_ids)
        items.update(is_bare=False, is_searched=False, search_due="")


def review_bare_items(project: Project, item_ids: Collection[int]) -> None:
    """Items that may just have lost their last evidence.

    Those that no person acted on go with it.
    """
    if not item_ids:
        return
    lost = ReviewItem.with_shelved.filter(pk__in=item_ids, evidence=None)
    if not (bare := list(lost.values_list("pk", flat=True))):
        return
    update_shelf(project, bare)
    items = project.items.filter(pk__in=bare, shelved_evidence=None)
    items.filter(decision="", verdict="", is_listed=False, is_added=False).filter(
        comments=None, sources=None, renamed_from=None, lapsed__isnull=True
    ).delete()
    shelve_if_named(project, list(items.filter(verdict=Verdict.CONFIRMED)))
    items.filter(is_searched=False).update(is_bare=True)
    if items.update(is_searched=True, search_due=SearchReason.BARE):
        request_search(project)


def regather(project: Project, rows: RequirementQuerySet) -> None:
    """Follows rows that an import or a change of scope has just shown or hidden."""
    shown = list(rows.select_related("suggestions"))
    shelve_evidence(project, [row.pk for row in shown if row.is_out_of_scope])
    returning = drop_shelved_evidence(rows)
    matches = Evidence.objects.filter(FROM_SEARCH, requirement__in=rows)
    matched = set(matches.values_list("item", flat=True))
    matches.delete()
    searched = ReviewItem.with_shelved.filter(project=project, is_searched=True)
    if any(row.is_current for row in shown):
        search_for(list(searched.only("name", "key").order_by()), rows.current())
    gather_evidence(project, shown, read_labels(shown))
    found = ReviewItem.with_shelved.filter(pk__in=matches.values("item"))
    update_shelf(project, {*returning, *found.filter(is_shelved=True).values_list("pk", flat=True)})
    revive_supported(project, found.filter(lapsed__isnull=False))
    review_bare_items(project, matched | returning)
    request_usage(project)
