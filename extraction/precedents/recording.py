"""What one labelled requirement says of the names in it."""

from collections.abc import Collection
from typing import NamedTuple

from extraction.precedents.mentions import Wording, anchor_of, spelling_of
from extraction.records import MAX_NAME_LENGTH, Span, Suggestion

# An expert who passes over a less likely candidate tells nothing new.
_LEAST_NOTABLE = 0.1


class Precedent(NamedTuple):
    """An expert's word on one mention of a name."""

    anchor: str
    spelling: str
    is_label: bool
    """False where the mention was turned down."""
    chance: float
    """What the model gave it."""
    before: str
    after: str


def precedents_in(
    text: str,
    labels: Collection[Span],
    dismissed: Collection[Span],
    candidates: Collection[Suggestion],
    *,
    is_finished: bool,
) -> list[Precedent]:
    """Gives a precedent for each label, and for each candidate that was turned down.

    That is one that is dismissed, has a label in its place, or is left out of a finished row.
    """
    # Nothing checks that a dismissed span lies within the text.
    dismissed = {span for span in dismissed if 0 <= span.start < span.end <= len(text)}
    chances = {each.span: each.confidence for each in candidates}
    label_at: dict[int, Span] = {}
    for label in labels:
        label_at |= dict.fromkeys(range(*label), label)
    notable = [span for span, chance in chances.items() if chance >= _LEAST_NOTABLE]
    refused = []
    for span in sorted({*dismissed, *notable}):
        overlapped = {label_at[place] for place in range(*span) if place in label_at}
        # The model did see a name here, and only cut it wrongly.
        for label in overlapped - {span}:
            chances[label] = chances.get(label, 0) + chances.get(span, 0)
        # A piece of a label may well be a name where it stands alone.
        is_piece = any(label.holds(span) for label in overlapped)
        if not is_piece and (is_finished or overlapped or span in dismissed):
            refused.append(span)

    wording = Wording(text)
    precedents = []
    for is_label, spans in ((True, labels), (False, refused)):
        for span in sorted(spans):
            name = span.of(text)
            spelling = spelling_of(name)
            if spelling and len(name) <= MAX_NAME_LENGTH:
                chance = round(min(chances.get(span, 0), 1), 3)
                neighbours = wording.neighbours(span)
                precedents.append(
                    Precedent(anchor_of(spelling), spelling, is_label, chance, *neighbours)
                )
    return precedents
