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
from annotation.prepared import GivenIds, PreparedQuery
from annotation.projects.models import Project
from annotation.review.functions.elements import recount_references
from annotation.review.functions.models import SET_ASIDE, Function, Support
from annotation.review.models import FROM_SEARCH, WHOLE_ROLES, Mention, Name
from annotation.review.naming import drop_idle_names, find_or_make_names, request_search, search_for
from extraction.records import Span
from extraction.text import name_key


class MarkedSpan(NamedTuple):
    """A span that is labelled or suggested, with the columns of its mention."""

    row_id: int
    start: int
    end: int
    is_labelled: bool
    confidence: float | None


MARKED_COLUMNS = ("requirement", "start", "end", "is_labelled", "confidence")
MARKED_IN_ROWS = PreparedQuery(
    Mention.objects.filter(requirement__in=GivenIds("rows"))
    .exclude(FROM_SEARCH)
    .values_list("pk", "name", *MARKED_COLUMNS)
)


def marked_spans(row: Requirement, labels: Labels) -> Iterator[MarkedSpan]:
    """Gives the row's labels and, until an expert has finished it, its suggestions."""
    suggested = suggested_spans(row, is_finished=labels.done)
    for span in labels.spans:
        yield MarkedSpan(row.pk, span.start, span.end, True, suggested.get(span))
    if labels.done:
        return
    for span, confidence in suggested.items():
        if span not in labels.dismissed and span.is_clear_of(labels.spans):
            yield MarkedSpan(row.pk, span.start, span.end, False, confidence)


def suggested_spans(row: Requirement, *, is_finished: bool) -> dict[Span, float]:
    """The confidence of each suggestion that people saw and judged, and of any later one.

    A later model may add spans beside the earlier ones, until the row is finished.
    """
    fair = fair_suggestions_of(row)
    confidences = {found.span: found.confidence for found in fair or ()}
    latest = suggestions_of(row)
    if fair is not None and (is_finished or latest == fair):
        return confidences
    taken = list(confidences)
    for found in latest:
        if found.span.is_clear_of(taken):
            confidences[found.span] = found.confidence
    return confidences


def wanted_mentions(
    rows: Collection[Requirement], labels: Mapping[int, Labels]
) -> dict[MarkedSpan, str]:
    """The text of each span in the current rows that is marked and can be a name."""
    texts = {}
    for row in rows:
        if row.is_current:
            for marked in marked_spans(row, labels[row.pk]):
                texts[marked] = row.text[marked.start : marked.end]
    names = set(filter(can_be_name, set(texts.values())))
    return {marked: text for marked, text in texts.items() if text in names}


def gather_mentions(
    project: Project, rows: Collection[Requirement], labels: Mapping[int, Labels]
) -> None:
    """Makes the stored mentions in these rows match their labels and suggestions."""
    missing = wanted_mentions(rows, labels)
    outdated = {}
    for pk, name_id, *columns in MARKED_IN_ROWS.all(rows=[row.pk for row in rows]):
        is_wanted = missing.pop(MarkedSpan(*columns), None)
        if not is_wanted:
            outdated[pk] = name_id

    texts = dict.fromkeys(missing.values())
    names = find_or_make_names(project, texts)
    name_ids = {text: names[name_key(text)].pk for text in texts}
    new = [(name_ids[text], *marked) for marked, text in missing.items()]
    insert_rows(Mention, ["name", *MARKED_COLUMNS], new)
    stop_searching([name.pk for name in names.values() if name.is_bare])
    bring_back_files(names.values())
    if outdated:
        Mention.objects.filter(pk__in=outdated).delete()
        follow_bare_names(project, set(outdated.values()) - set(name_ids.values()))


def bring_back_files(mentioned: Collection[Name]) -> None:
    """Counts again the files that were set aside, now that a row in scope names them."""
    file_ids = {name.file_id for name in mentioned if name.file_id and name.role in WHOLE_ROLES}
    if not file_ids:
        return
    set_aside = Function.objects.filter(pk__in=file_ids, support__in=SET_ASIDE).order_by()
    returning = list(set_aside.values_list("pk", flat=True))
    if returning:
        Function.objects.filter(pk__in=returning).update(support=Support.PRESENT)
        recount_references(returning)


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
    bare = list(lost.values_list("pk", flat=True))
    if not bare:
        return
    drop_idle_names(bare)
    kept = Name.objects.filter(pk__in=bare)
    kept.filter(is_searched=False).update(is_bare=True)
    if kept.update(is_searched=True, is_search_due=True):
        request_search(project)


def regather(project: Project, rows: RequirementQuerySet) -> None:
    """Updates the mentions in rows that an import or a change of scope has just shown or hidden."""
    shown = list(rows.select_related("suggestions"))
    matches = Mention.objects.filter(FROM_SEARCH, requirement__in=rows)
    matched = set(matches.values_list("name", flat=True))
    matches.delete()
    if any(row.is_current for row in shown):
        searched = project.names.filter(is_searched=True).only("text", "key", "project")
        search_for(list(searched.order_by()), rows.current())
    gather_mentions(project, shown, read_labels(shown))
    follow_bare_names(project, matched)
