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
from annotation.review.functions.models import Verdict
from annotation.review.models import Mention, Name
from extraction.records import Span
from extraction.text import spans_from_names
from extraction.text.matching import without_overlaps

# All that a name's verdict and its scores are worked out from.
FILE_COLUMNS = (
    *("project", "name", "kind", "support", "is_perhaps", "change", "is_listed"),
    *("key", "verdict", "reason", "decision", "decided_name"),
)


@dataclass(frozen=True)
class Outcome:
    """What the verdicts make of one requirement."""

    row: Requirement
    labels: Labels
    names: set[int]
    """The names that the row mentions."""
    spans: tuple[Span, ...]
    """Its spans, as the labels and the verdicts together have them."""
    confirmed: set[Span]
    """Those of its spans that a verdict stands behind."""
    unplaced: set[int]
    """Wrong names whose right name is not written here, so that nothing says where the span
    should be.
    """
    is_decisive: bool
    """The verdicts say enough to call the row finished."""


def names_of(project: Project) -> dict[int, Name]:
    """All its names by id, with their files."""
    files = project.functions.files().only(*FILE_COLUMNS).in_bulk()
    names = project.names.in_bulk()
    for name in names.values():
        name.file = files.get(name.file_id)
        name.came_from = files.get(name.came_from_id)
    return names


def outcome_of(
    row: Requirement, labels: Labels, mentions: Sequence[Mention], names: Mapping[int, Name]
) -> Outcome:
    """Applies the verdict on each mentioned name to the row's labels and suggestions."""
    kept: list[Span] = []
    corrected: list[Span] = []
    added: list[Span] = []
    judged = set()
    unplaced = set()
    has_unjudged_suggestion = False
    for mention in mentions:
        name = names[mention.name_id]
        span = mention.span
        is_labelled = span in labels.spans
        if not is_labelled and is_overruled(mention, name, labels):
            continue
        if name.verdict == Verdict.CORRECTED and name.file:
            if right_spans := spans_over(span, name.file.name, row.text):
                corrected += right_spans
                continue
            if is_labelled:
                kept.append(span)
            if not mention.is_searched:
                unplaced.add(name.pk)
            continue
        if name.verdict:
            judged.add(span)
        elif not is_labelled:
            has_unjudged_suggestion = True
        if name.reason in SPAN_REMOVING_REASONS:
            continue
        if is_labelled:
            kept.append(span)
        else:
            added.append(span)

    mentioned = {mention.span for mention in mentions}
    # A label that is too long for a name has no mention.
    nameless = [span for span in labels.spans if span not in mentioned]
    added.sort(key=lambda span: span.end - span.start, reverse=True)
    confirmed = judged.union(corrected)
    return Outcome(
        row=row,
        labels=labels,
        names={mention.name_id for mention in mentions},
        spans=without_overlaps([*corrected, *kept, *nameless, *added]),
        confirmed=confirmed,
        unplaced=unplaced,
        is_decisive=bool(confirmed) and not unplaced and not has_unjudged_suggestion,
    )


def spans_over(span: Span, name: str, text: str) -> list[Span]:
    """The places where the text has the name that overlap this span."""
    return [found for found in spans_from_names(text, [name]) if found.overlaps(span)]


def is_overruled(mention: Mention, name: Name, labels: Labels) -> bool:
    """Whether a mention that is no label counts for nothing."""
    if mention.span in labels.dismissed:
        return True
    if not mention.is_searched:
        return False
    if name.verdict in ("", Verdict.REJECTED):
        return True
    # A bare text match must not overrule a finished row, unless an expert added that very name.
    return labels.done and not name.is_added


def outcomes(project: Project, names: Mapping[int, Name]) -> Iterator[list[Outcome]]:
    """Gives the outcome of every current requirement, in batches."""
    for ids in batches(list(project.requirements.current().values_list("pk", flat=True))):
        chosen = Requirement.objects.filter(pk__in=ids)
        rows = list(chosen.select_related("suggestions").defer("columns"))
        labels = read_labels(rows)
        mentions = defaultdict(list)
        for mention in Mention.objects.filter(requirement__in=ids):
            if mention.name_id in names:  # A refresh may add names while a page reads.
                mentions[mention.requirement_id].append(mention)
        yield [outcome_of(row, labels[row.pk], mentions[row.pk], names) for row in rows]
