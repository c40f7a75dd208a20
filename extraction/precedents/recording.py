"""What one labelled requirement says of the names in it."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from extraction.precedents.mentions import TokenisedText, anchor_of, spelling_of
from extraction.records import MAX_NAME_LENGTH, Span, Suggestion

# An expert who passes over a less likely candidate tells nothing new.
_LEAST_NOTABLE = 0.1


class Precedent(NamedTuple):
    """An expert's word on one mention of a name."""

    anchor: str
    """The opening tokens that it is looked up by."""
    spelling: str
    is_label: bool
    """False where the mention was turned down."""
    chance: float
    """What the model gave it."""
    before: str
    after: str
    """The tokens on each side of the mention."""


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
    chances = {candidate.span: candidate.confidence for candidate in candidates}
    notable = [span for span, chance in chances.items() if chance >= _LEAST_NOTABLE]
    label_at: dict[int, Span] = {}
    for label in labels:
        label_at |= dict.fromkeys(range(*label), label)

    refused = []
    for span in sorted({*dismissed, *notable}):
        overlapped = {label_at[offset] for offset in range(*span) if offset in label_at}
        # The model did see a name here, and only cut it wrongly.
        for label in overlapped - {span}:
            chances[label] = chances.get(label, 0) + chances.get(span, 0)
        # A piece of a label may well be a name where it stands alone.
        is_piece = any(label.holds(span) for label in overlapped)
        if not is_piece and (is_finished or overlapped or span in dismissed):
            refused.append(span)

    wording = TokenisedText(text)
    return [
        *_precedents(wording, labels, chances, is_label=True),
        *_precedents(wording, refused, chances, is_label=False),
    ]


def _precedents(
    wording: TokenisedText,
    spans: Collection[Span],
    chances: Mapping[Span, float],
    *,
    is_label: bool,
) -> Iterator[Precedent]:
    """Yields the precedent of each span that can be a name, in the text's order."""
    for span in sorted(spans):
        name = span.of(wording.text)
        spelling = spelling_of(name)
        if spelling and len(name) <= MAX_NAME_LENGTH:
            chance = round(min(chances.get(span, 0), 1), 3)
            before, after = wording.neighbours(span)
            yield Precedent(anchor_of(spelling), spelling, is_label, chance, before, after)
