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
    row: Requirement
    labels: Labels
    names: set[int]
    """The names that the row mentions."""
    spans: tuple[Span, ...]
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
    kept: list[Span] = []
    corrected: list[Span] = []
    added: list[Span] = []
    confirmed = set()
    unplaced = set()
    is_decisive = False
    has_unjudged_suggestion = False
    for mention in mentions:
        name = names[mention.name_id]
        is_labelled = mention.span in labels.spans
        if not is_labelled and is_overruled(mention, name, labels):
            continue
        if name.verdict == Verdict.CORRECTED and name.file:
            spans = spans_from_names(row.text, [name.file.name])
            right = [span for span in spans if span.overlaps(mention.span)]
            corrected += right
            if not right and is_labelled:
                kept.append(mention.span)
            if not right and not mention.is_searched:
                unplaced.add(name.pk)
            is_decisive |= bool(right)
            continue
        is_decisive |= bool(name.verdict)
        if name.verdict:
            confirmed.add(mention.span)
        has_unjudged_suggestion |= not (name.verdict or is_labelled)
        if name.reason not in SPAN_REMOVING_REASONS:
            (kept if is_labelled else added).append(mention.span)

    mentioned = {mention.span for mention in mentions}
    unlisted = [span for span in labels.spans if span not in mentioned]
    longest_first = sorted(added, key=lambda span: span.start - span.end)
    return Outcome(
        row,
        labels,
        {mention.name_id for mention in mentions},
        without_overlaps([*corrected, *kept, *unlisted, *longest_first]),
        confirmed.union(corrected),
        unplaced,
        is_decisive and not unplaced and not has_unjudged_suggestion,
    )


def is_overruled(mention: Mention, name: Name, labels: Labels) -> bool:
    """Whether a mention that is no label counts for nothing."""
    if mention.span in labels.dismissed:
        return True
    if not mention.is_searched:
        return False
    # A bare text match must not overrule a finished row, unless an expert added that very name.
    return (labels.done and not name.is_added) or name.verdict in ("", Verdict.REJECTED)


def outcomes(project: Project, names: Mapping[int, Name]) -> Iterator[list[Outcome]]:
    """In batches, for every current requirement."""
    for ids in batches(list(project.requirements.current().values_list("pk", flat=True))):
        chosen = Requirement.objects.filter(pk__in=ids)
        rows = list(chosen.select_related("suggestions").defer("columns"))
        labels = read_labels(rows)
        mentions = defaultdict(list)
        for mention in Mention.objects.filter(requirement__in=ids):
            if mention.name_id in names:  # A refresh may add names while a page reads.
                mentions[mention.requirement_id].append(mention)
        yield [outcome_of(row, labels[row.pk], mentions[row.pk], names) for row in rows]
