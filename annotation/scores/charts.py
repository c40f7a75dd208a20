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

LEFT = 70
RIGHT = 690
TOP = 15
BOTTOM = 195
MOST_LABELS = 8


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
    up: list[Point]


def line_chart(
    labels: Sequence[str], series: Series, *, lowest: float = 0, highest: float = 1
) -> LineChart:
    """The values are shares. Those that are None leave a gap."""

    def height(share: float) -> int:
        return round(BOTTOM - (share - lowest) / (highest - lowest) * (BOTTOM - TOP))

    step = (RIGHT - LEFT) / len(labels)
    across = [
        Point(round(LEFT + step * (at + 0.5)), BOTTOM, label) for at, label in enumerate(labels)
    ]
    lines = {}
    for side, values in series.items():
        points = [
            Point(tick.x, height(value), tick.label, value)
            for tick, value in zip(across, values, strict=True)
            if value is not None
        ]
        if points:
            lines[side] = points
    shares = [lowest + (highest - lowest) * quarter / 4 for quarter in range(5)]
    up = [Point(LEFT, height(share), f"{share:.0%}") for share in shares]
    return LineChart(lines, across[:: len(labels) // MOST_LABELS + 1], up)


def trend(cards: list[Scorecard]) -> LineChart | None:
    """F1 by the date of the last verdict: a point for each project, or for each month of many."""
    dated = [(timezone.localtime(card.judged_at), card) for card in cards if card.judged_at]
    dated.sort(key=lambda pair: pair[0])
    months = defaultdict(list)
    for when, card in dated:
        months[f"{when:%Y-%m}"].append(card)
    if len(dated) > 2 * MOST_LABELS and len(months) > 2:
        periods = list(months.items())
    else:
        periods = [(f"{when:%Y-%m-%d}", [card]) for when, card in dated]
    if not periods:
        return None
    series: Series = {side: [] for side in ScoredSide}
    for _label, own in periods:
        for total in pooled(own):
            series[total.side].append(total.score.f1 if total.score else None)
    return line_chart([label for label, _cards in periods], series)


def size_trend(sizes: Sequence[Size]) -> LineChart | None:
    """Each draft's size against the signed one, by the date of signing."""
    errors = [
        (timezone.localtime(size.count.signed_at), size.draft_error)
        for size in sizes
        if size.count and size.draft_error is not None
    ]
    if len(errors) < 2:
        return None
    errors.sort()
    # Each of the four bands is then a whole number of tens per cent.
    reach = max(1, ceil(max(abs(error) for _when, error in errors) * 5)) / 5
    labels = [f"{when:%Y-%m-%d}" for when, _error in errors]
    series: Series = {ScoredSide.MODEL: [error for _when, error in errors]}
    return line_chart(labels, series, lowest=-reach, highest=reach)
