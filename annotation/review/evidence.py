"""Keeps review items and their evidence in step with labels and suggestions. Callers hold the project's lock."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from annotation.batches import batches, insert_rows
from annotation.counts.requests import request_usage
from annotation.errors import Refused
from annotation.labelling.spans import is_free
from annotation.labelling.store import Labels, read_labels
from annotation.projects.models import Project
from annotation.requirements.models import Requirement, RequirementQuerySet
from annotation.requirements.search import find_names
from annotation.review.models import MAX_NAME_LENGTH, NO_VERDICT, Evidence, ReviewItem, Verdict
from annotation.training.models import fair_suggestions_of, suggestions_of
from extraction.records import Span
from extraction.text import name_key

FROM_SEARCH = Q(is_labelled=False, confidence=None)


class Mention(NamedTuple):
    row_id: int
    span: Span
    is_labelled: bool
    confidence: float | None


def mentions(row: Requirement, labels: Labels) -> Iterator[Mention]:
    """An expert's word on a row outranks the model's, so a finished row has its labels and nothing else."""
    fair = fair_suggestions_of(row)
    shown = list(fair or ())
    if fair is None or not labels.done:
        # What people saw and judged stays; a later model may add to it.
        taken = [each.span for each in shown]
        shown += [each for each in suggestions_of(row) if is_free(each.span, taken)]
    suggested = {each.span: each.confidence for each in shown}
    for span in labels.spans:
        yield Mention(row.pk, span, True, suggested.get(span))
    for span, confidence in suggested.items():
        if not labels.done and span not in labels.dismissed and is_free(span, labels.spans):
            yield Mention(row.pk, span, False, confidence)


def items_named(project: Project, names: Iterable[str]) -> dict[str, ReviewItem]:
    """The item for each name, by key; made if the project has none."""
    wanted = {name_key(name): " ".join(name.split()) for name in reversed(dict.fromkeys(names))}
    if "" in wanted or any(len(name) > MAX_NAME_LENGTH for name in wanted.values()):
        raise Refused(_("A name must have 1 to %(limit)s characters.") % {"limit": MAX_NAME_LENGTH})
    items = {item.key: item for keys in batches(wanted) for item in project.items.filter(key__in=keys)}
    new = [ReviewItem(project=project, name=name, key=key) for key, name in wanted.items() if key not in items]
    return items | {item.key: item for item in ReviewItem.objects.bulk_create(new)}


def can_be_name(text: str) -> bool:
    return len(text) <= MAX_NAME_LENGTH and bool(name_key(text))


def require_names(texts: Iterable[str]) -> None:
    for text in texts:
        if not can_be_name(text):
            raise Refused(_("“%(name)s…” is too long for a name. Give one name a line.") % {"name": text[:30]})


def gather_evidence(project: Project, rows: Collection[Requirement]) -> None:
    labels = read_labels(rows)
    wanted = {
        mention: name
        for row in rows
        if row.is_current
        for mention in mentions(row, labels[row.pk])
        if can_be_name(name := mention.span.of(row.text))
    }
    stored = Evidence.objects.filter(requirement__in=[row.pk for row in rows]).exclude(FROM_SEARCH).defer("usage")
    outdated = [
        each
        for each in stored
        if not wanted.pop(Mention(each.requirement_id, each.span, each.is_labelled, each.confidence), None)
    ]
    items = items_named(project, wanted.values())
    item_ids = {name: items[name_key(name)].pk for name in set(wanted.values())}
    insert_rows(
        Evidence,
        ["item", "requirement", "start", "end", "is_labelled", "confidence"],
        [(item_ids[name], each.row_id, *each.span, each.is_labelled, each.confidence) for each, name in wanted.items()],
    )
    if outdated:
        Evidence.objects.filter(pk__in=[each.pk for each in outdated]).delete()
        review_bare_items(project, {each.item_id for each in outdated} - {item.pk for item in items.values()})


def review_bare_items(project: Project, item_ids: Collection[int]) -> None:
    """Items that may just have lost their last evidence. Those that no person acted on go with it."""
    if not item_ids or not (bare := list(project.items.filter(pk__in=item_ids, evidence=None))):
        return
    items = project.items.filter(pk__in=[item.pk for item in bare])
    items.filter(decision="", verdict="", is_listed=False, is_added=False).filter(
        comments=None, sources=None, renamed_from=None
    ).delete()
    search_for(list(items), project.requirements.current())
    items.update(is_searched=True)
    # A DF that no requirement names any more must not be paid for on the strength of an old verdict.
    unsupported = [item for item in items.filter(verdict=Verdict.CONFIRMED) if not is_supported(item)]
    project.items.filter(Q(pk__in=[item.pk for item in unsupported]) | Q(target__in=unsupported)).update(**NO_VERDICT)


def is_supported(item: ReviewItem) -> bool:
    """A bare match is no support where an expert has labelled the place otherwise."""
    evidence = list(Evidence.objects.filter(Q(item=item) | Q(item__target=item)).select_related("requirement"))
    labels = read_labels(each.requirement for each in evidence)
    return any(
        not each.is_searched or each.span in own.spans or (not own.done and is_free(each.span, own.spans))
        for each in evidence
        for own in [labels[each.requirement_id]]
    )


def search_for(items: Collection[ReviewItem], rows: RequirementQuerySet) -> None:
    by_key = {item.key: item for item in items}
    if not by_key:
        return
    found = (
        Evidence(item=by_key[key], requirement=row, start=span.start, end=span.end)
        for row, spans in find_names(rows, [item.name for item in items])
        for span in spans
        if (key := name_key(span.of(row.text))) in by_key
    )
    for batch in batches(found):
        Evidence.objects.bulk_create(batch)


def regather(project: Project, rows: RequirementQuerySet) -> None:
    """For rows that an import has just shown or hidden."""
    matches = Evidence.objects.filter(FROM_SEARCH, requirement__in=rows)
    matched = set(matches.values_list("item", flat=True))
    matches.delete()
    search_for(list(project.items.filter(is_searched=True)), rows.current())
    gather_evidence(project, list(rows.select_related("suggestions")))
    review_bare_items(project, matched)
    request_usage(project)


def propose(project: Project, names: Iterable[str], **marks: bool) -> dict[str, ReviewItem]:
    """Items for names that a person gives. Those with no evidence yet are looked for in the text."""
    items = items_named(project, names)
    unseen: list[ReviewItem] = []
    for batch in batches(items.values()):
        chosen = project.items.filter(pk__in=[item.pk for item in batch])
        unseen += (bare := list(chosen.filter(evidence=None, is_searched=False)))
        project.items.filter(pk__in=[item.pk for item in bare]).update(is_searched=True)
        if marks:
            chosen.update(**marks)
    search_for(unseen, project.requirements.current())
    request_usage(project)
    return items


def mark_judged(items: Collection[ReviewItem]) -> None:
    """From now on their rows keep the suggestions that they have, for scoring."""
    judged = Evidence.objects.filter(item__in=items).values("requirement")
    Requirement.objects.filter(pk__in=judged, is_touched=False).update(is_touched=True)
