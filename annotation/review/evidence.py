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
from annotation.review.judging import is_supported, release_dependants
from annotation.review.models import FROM_SEARCH, NO_VERDICT, Evidence, ReviewItem, Verdict
from annotation.review.naming import items_named, search_for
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
    if outdated:
        Evidence.objects.filter(pk__in=[each.pk for each in outdated]).delete()
        review_bare_items(
            project, {each.item_id for each in outdated} - {item.pk for item in items.values()}
        )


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
        comments=None, sources=None, renamed_from=None
    ).delete()
    shelve_if_named(project, list(items.filter(verdict=Verdict.CONFIRMED)))
    search_for(list(items), project.requirements.current())
    items.update(is_searched=True)
    # A DF that no requirement names any more must not be paid for on the strength of an old
    # verdict.
    unsupported = [
        item for item in items.filter(verdict=Verdict.CONFIRMED) if not is_supported(item)
    ]
    release_dependants(project, unsupported)
    project.items.filter(pk__in=[item.pk for item in unsupported]).update(**NO_VERDICT)


def regather(project: Project, rows: RequirementQuerySet) -> None:
    """Follows rows that an import or a change of scope has just shown or hidden."""
    shown = list(rows.select_related("suggestions"))
    shelve_evidence(project, [row.pk for row in shown if row.is_out_of_scope])
    returning = drop_shelved_evidence(rows)
    matches = Evidence.objects.filter(FROM_SEARCH, requirement__in=rows)
    matched = set(matches.values_list("item", flat=True))
    matches.delete()
    searched = list(ReviewItem.with_shelved.filter(project=project, is_searched=True))
    search_for(searched, rows.current())
    gather_evidence(project, shown, read_labels(shown))
    update_shelf(project, returning | {item.pk for item in searched if item.is_shelved})
    review_bare_items(project, matched | returning)
    request_usage(project)
