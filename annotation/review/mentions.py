"""Keeps names and their mentions in step with labels and suggestions.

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
from annotation.review.functions.models import SET_ASIDE, Function, Support
from annotation.review.models import FROM_SEARCH, WHOLE_ROLES, Mention, Name
from annotation.review.naming import drop_idle_names, find_or_make_names, request_search, search_for
from extraction.records import Span
from extraction.text import name_key


class Marked(NamedTuple):
    """A span that is labelled or suggested."""

    row_id: int
    span: Span
    is_labelled: bool
    confidence: float | None


def marked_spans(row: Requirement, labels: Labels) -> Iterator[Marked]:
    """Gives the row's labels and, until an expert has finished it, its suggestions."""
    fair = fair_suggestions_of(row)
    shown = list(fair or ())
    if fair is None or not labels.done:
        # What people saw and judged stays; a later model may add to it.
        taken = [each.span for each in shown]
        shown += [each for each in suggestions_of(row) if each.span.is_clear_of(taken)]
    suggested = {each.span: each.confidence for each in shown}
    for span in labels.spans:
        yield Marked(row.pk, span, True, suggested.get(span))
    for span, confidence in suggested.items():
        if not labels.done and span not in labels.dismissed and span.is_clear_of(labels.spans):
            yield Marked(row.pk, span, False, confidence)


def gather_mentions(
    project: Project, rows: Collection[Requirement], labels: Mapping[int, Labels]
) -> None:
    """Makes the stored mentions in these rows match their labels and suggestions."""
    wanted = {}
    for row in rows:
        if row.is_current:
            for marked in marked_spans(row, labels[row.pk]):
                if can_be_name(text := marked.span.of(row.text)):
                    wanted[marked] = text
    outdated = []
    stored = Mention.objects.filter(requirement__in=[row.pk for row in rows])
    for each in stored.exclude(FROM_SEARCH):
        marked = Marked(each.requirement_id, each.span, each.is_labelled, each.confidence)
        if not wanted.pop(marked, None):
            outdated.append(each)

    names = find_or_make_names(project, dict.fromkeys(wanted.values()))
    name_ids = {text: names[name_key(text)].pk for text in set(wanted.values())}
    insert_rows(
        Mention,
        ["name", "requirement", "start", "end", "is_labelled", "confidence"],
        [
            (name_ids[text], each.row_id, *each.span, each.is_labelled, each.confidence)
            for each, text in wanted.items()
        ],
    )
    stop_searching([name.pk for name in names.values() if name.is_bare])
    bring_back_files(names.values())
    if outdated:
        Mention.objects.filter(pk__in=[each.pk for each in outdated]).delete()
        follow_bare_names(project, {each.name_id for each in outdated} - set(name_ids.values()))


def bring_back_files(mentioned: Collection[Name]) -> None:
    """A file that was set aside counts again as soon as a row in scope names it."""
    if ids := {name.file_id for name in mentioned if name.file_id and name.role in WHOLE_ROLES}:
        Function.objects.filter(pk__in=ids, support__in=SET_ASIDE).update(support=Support.PRESENT)


def stop_searching(name_ids: Collection[int]) -> None:
    """Ends the search for names that were only looked for while nothing marked them."""
    if name_ids:
        Mention.objects.filter(FROM_SEARCH, name__in=name_ids).delete()
        names = Name.objects.filter(pk__in=name_ids)
        names.update(is_bare=False, is_searched=False, is_search_due=False)


def follow_bare_names(project: Project, name_ids: Collection[int]) -> None:
    """Deletes the names that have just lost their last mention, or looks for those that stay."""
    if not name_ids:
        return
    lost = Name.objects.filter(pk__in=name_ids, mentions=None)
    if not (bare := list(lost.values_list("pk", flat=True))):
        return
    drop_idle_names(bare)
    kept = Name.objects.filter(pk__in=bare)
    kept.filter(is_searched=False).update(is_bare=True)
    if kept.update(is_searched=True, is_search_due=True):
        request_search(project)


def regather(project: Project, rows: RequirementQuerySet) -> None:
    """Follows rows that an import or a change of scope has just shown or hidden."""
    shown = list(rows.select_related("suggestions"))
    matches = Mention.objects.filter(FROM_SEARCH, requirement__in=rows)
    matched = set(matches.values_list("name", flat=True))
    matches.delete()
    if any(row.is_current for row in shown):
        searched = project.names.filter(is_searched=True).only("text", "key", "project")
        search_for(list(searched.order_by()), rows.current())
    gather_mentions(project, shown, read_labels(shown))
    follow_bare_names(project, matched)
