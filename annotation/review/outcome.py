"""What the verdicts say each requirement's spans are.

Closing a review stores this; scoring compares with it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from annotation.batches import batches
from annotation.documents.labels.store import Labels, read_labels
from annotation.documents.models import Requirement
from annotation.labelling.suggested import SPAN_REMOVING_REASONS
from annotation.projects.models import Project
from annotation.review.models import Evidence, ReviewItem, Verdict
from extraction.records import Span
from extraction.text import spans_from_names
from extraction.text.matching import without_overlaps


@dataclass(frozen=True)
class Outcome:
    row: Requirement
    labels: Labels
    items: set[int]
    """The items with evidence in the row."""
    spans: tuple[Span, ...]
    unplaced: set[int]
    """Corrected items whose right name is not written here, so that nothing says where the span
    should be.
    """
    is_decisive: bool
    """The verdicts say enough to call the row finished."""


def outcome_of(
    row: Requirement, labels: Labels, evidence: Sequence[Evidence], items: Mapping[int, ReviewItem]
) -> Outcome:
    kept: list[Span] = []
    corrected: list[Span] = []
    added: list[Span] = []
    is_decisive, unplaced = False, set()
    for each in evidence:
        item = items[each.item_id]
        is_labelled = each.span in labels.spans
        # A bare text match must not overrule a finished row, unless an expert added that very name.
        is_overruled = (labels.done and not item.is_added) or item.verdict == Verdict.REJECTED
        if not is_labelled and (
            each.span in labels.dismissed or (each.is_searched and is_overruled)
        ):
            continue
        if item.verdict == Verdict.CORRECTED and item.target_id:
            right = [
                span
                for span in spans_from_names(row.text, [items[item.target_id].name])
                if span.overlaps(each.span)
            ]
            corrected += right
            if not right and is_labelled:
                kept.append(each.span)
            if not right and not each.is_searched:
                unplaced.add(item.pk)
            is_decisive |= bool(right)
        else:
            is_decisive = True
            if item.reason not in SPAN_REMOVING_REASONS:
                (kept if is_labelled else added).append(each.span)
    placed = {each.span for each in evidence}
    unlisted = [span for span in labels.spans if span not in placed]
    longest_first = sorted(added, key=lambda span: span.start - span.end)
    spans = without_overlaps([*corrected, *kept, *unlisted, *longest_first])
    return Outcome(
        row,
        labels,
        {each.item_id for each in evidence},
        spans,
        unplaced,
        is_decisive and not unplaced,
    )


def outcomes(project: Project, items: Mapping[int, ReviewItem]) -> Iterator[list[Outcome]]:
    """In batches, for every current requirement."""
    for ids in batches(list(project.requirements.current().values_list("pk", flat=True))):
        rows = list(
            Requirement.objects.filter(pk__in=ids).select_related("suggestions").defer("columns")
        )
        labels, evidence = read_labels(rows), defaultdict(list)
        for each in Evidence.objects.filter(requirement__in=ids).defer("usage"):
            if each.item_id in items:  # A refresh may add items while a page reads.
                evidence[each.requirement_id].append(each)
        yield [outcome_of(row, labels[row.pk], evidence[row.pk], items) for row in rows]
