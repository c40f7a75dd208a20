"""Reads and writes annotations as plain values, many at a time.

It checks no rights: the services do.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.utils import timezone

from annotation.accounts.models import User
from annotation.batches import insert_rows
from annotation.documents.labels.models import Annotation, Label
from annotation.documents.models import Requirement
from annotation.prepared import Given, GivenIds, PreparedQuery
from extraction.records import Span

# One query gives both: an annotation's own columns are repeated for each of its spans.
WITH_SPANS = Annotation.objects.filter(requirement__in=GivenIds("rows")).values_list(
    *("requirement", "labels__start", "labels__end"),
    *("dismissed", "is_done", "revision", "pk", "author", "saved_at"),
)
SHARED = PreparedQuery(WITH_SPANS.filter(is_blind=False))
OPINIONS = PreparedQuery(WITH_SPANS.filter(is_blind=True, author=Given("author")))


@dataclass(frozen=True)
class Labels:
    """An annotation's content. With no `pk` it has never been saved."""

    spans: tuple[Span, ...] = ()
    dismissed: tuple[Span, ...] = ()
    done: bool = False
    revision: int = 0
    pk: int | None = field(default=None, compare=False)
    author_id: int | None = field(default=None, compare=False)
    saved_at: datetime | None = field(default=None, compare=False)

    def on(self, row: Requirement) -> "Labels":
        """Gives unsaved labels the row's last revision, so that no number is used twice."""
        return self if self.pk else replace(self, revision=row.undone_revision)


def as_spans(pairs: Iterable[Sequence[int]]) -> tuple[Span, ...]:
    return tuple(sorted({Span(pair[0], pair[1]) for pair in pairs}))


def read_labels(
    rows: Iterable[Requirement], *, opinion_of: User | None = None
) -> dict[int, Labels]:
    """The shared annotations of `rows` by requirement id, or one expert's blind ones.

    Missing ones are empty.
    """
    if not (ids := [row.pk for row in rows]):
        return defaultdict(Labels)
    stored = OPINIONS.all(rows=ids, author=opinion_of.pk) if opinion_of else SHARED.all(rows=ids)
    found: dict[int, Labels] = defaultdict(Labels)
    details = {}
    spans = defaultdict(list)
    for row_id, start, end, *columns in stored:
        details[row_id] = columns
        if start is not None:
            spans[row_id].append((start, end))
    for row_id, (dismissed, *rest) in details.items():
        found[row_id] = Labels(as_spans(spans[row_id]), as_spans(dismissed), *rest)
    return found


def write_labels(edits: Mapping[int, Labels], *, author: User, blind: bool = False) -> None:
    """Stores each as the revision after the one that it was made from."""
    now = timezone.now()
    signed = {
        row_id: replace(labels, author_id=author.pk, saved_at=now)
        for row_id, labels in edits.items()
    }
    write_as_given(signed, blind=blind)


def write_as_given(edits: Mapping[int, Labels], *, blind: bool) -> None:
    """Does as `write_labels`, with the author and the time that each names."""
    annotations = [
        Annotation(
            pk=labels.pk,
            requirement_id=row_id,
            author_id=labels.author_id,
            is_blind=blind,
            is_done=labels.done,
            revision=labels.revision + 1,
            dismissed=labels.dismissed,
            saved_at=labels.saved_at or timezone.now(),
        )
        for row_id, labels in edits.items()
    ]
    changing = ["author", "is_done", "revision", "dismissed", "saved_at"]
    Annotation.objects.bulk_create(
        annotations, update_conflicts=True, unique_fields=["pk"], update_fields=changing
    )
    if existing := [labels.pk for labels in edits.values() if labels.pk]:
        Label.objects.filter(annotation__in=existing).delete()
    span_rows = []
    for annotation, labels in zip(annotations, edits.values(), strict=True):
        span_rows += [(annotation.pk, *span) for span in labels.spans]
    insert_rows(Label, ["annotation", "start", "end"], span_rows)
