"""Where a chart's marks go. The templates draw them as SVG."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from django.utils import timezone

from annotation.scores.queries import Scorecard, pooled
from annotation.scores.sizes.queries import Size
from annotation.scores.tallies import ScoredSide

Series = dict[ScoredSide, list[float | None]]

# The edges of the plot, in the SVG's units.
LEFT = 70
RIGHT = 690
TOP = 15
BOTTOM = 195
MOST_LABELS = 8
BANDS = 4
# With this many projects, the trend has a point for each month.
MANY_PROJECTS = 2 * MOST_LABELS + 1
FEWEST_MONTHS = 3


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    label: str
    value: float = 0


@dataclass(frozen=True)
class LineChart:
    lines: dict[ScoredSide, list[Point]]
    across: list[Point]
    """The labels of the horizontal axis."""
    up: list[Point]
    """The labels of the vertical axis."""


def line_chart(
    labels: Sequence[str], series: Series, *, lowest: float = 0, highest: float = 1
) -> LineChart:
    """Places a line for each side. Its values are shares, and one that is None has no point."""

    def height(share: float) -> int:
        return round(BOTTOM - (share - lowest) / (highest - lowest) * (BOTTOM - TOP))

    step = (RIGHT - LEFT) / len(labels)
    across = []
    for index, label in enumerate(labels):
        across.append(Point(round(LEFT + step * (index + 0.5)), BOTTOM, label))
    lines = {}
    for side, values in series.items():
        points = [
            Point(tick.x, height(value), tick.label, value)
            for tick, value in zip(across, values, strict=True)
            if value is not None
        ]
        if points:
            lines[side] = points
    shares = [lowest + (highest - lowest) * band / BANDS for band in range(BANDS + 1)]
    up = [Point(LEFT, height(share), f"{share:.0%}") for share in shares]
    stride = len(labels) // MOST_LABELS + 1
    return LineChart(lines, across[::stride], up)


def trend(cards: list[Scorecard]) -> LineChart | None:
    """Charts F1 by the date of the last verdict, with a point for each project or each month."""
    dated = [(timezone.localtime(card.judged_at), card) for card in cards if card.judged_at]
    dated.sort(key=lambda pair: pair[0])
    months = defaultdict(list)
    for when, card in dated:
        months[f"{when:%Y-%m}"].append(card)
    if len(dated) >= MANY_PROJECTS and len(months) >= FEWEST_MONTHS:
        periods = list(months.items())
    else:
        periods = [(f"{when:%Y-%m-%d}", [card]) for when, card in dated]
    if not periods:
        return None
    series: Series = {side: [] for side in ScoredSide}
    for _label, cards_of_period in periods:
        for total in pooled(cards_of_period):
            series[total.side].append(total.score.f1 if total.score else None)
    return line_chart([label for label, _cards in periods], series)


def size_trend(sizes: Sequence[Size]) -> LineChart | None:
    """Charts each draft's size against the signed one, by the date of signing."""
    errors = [
        (timezone.localtime(size.count.signed_at), size.draft_error)
        for size in sizes
        if size.count and size.draft_error is not None
    ]
    if len(errors) < 2:
        return None
    errors.sort()
    # The axis reaches a multiple of 20% each way, so that its labels are multiples of 10%.
    largest = max(abs(error) for _when, error in errors)
    fifths = max(1, ceil(largest * 5))
    reach = fifths / 5
    labels = [f"{when:%Y-%m-%d}" for when, _error in errors]
    series: Series = {ScoredSide.MODEL: [error for _when, error in errors]}
    return line_chart(labels, series, lowest=-reach, highest=reach)
