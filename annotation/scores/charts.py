"""Where a chart's marks go. The templates draw them as SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils import timezone

from annotation.scores.queries import Scorecard, pooled
from annotation.scores.tallies import Side
from extraction.evaluation.scores import Score

LEFT, RIGHT, TOP, BOTTOM = 70, 690, 15, 195
MOST_LABELS = 8


@dataclass(frozen=True)
class Point:
    x: int
    y: int
    label: str
    value: float = 0


@dataclass(frozen=True)
class LineChart:
    lines: dict[Side, list[Point]]
    across: list[Point]
    up: list[Point]


def height(share: float) -> int:
    return round(BOTTOM - share * (BOTTOM - TOP))


def line_chart(labels: Sequence[str], series: dict[Side, list[float | None]]) -> LineChart:
    xs = [
        round(LEFT + (RIGHT - LEFT) * (index + 0.5) / len(labels)) for index in range(len(labels))
    ]
    lines = {
        side: [
            Point(x, height(v), label, v)
            for x, label, v in zip(xs, labels, values, strict=True)
            if v is not None
        ]
        for side, values in series.items()
    }
    across = [Point(x, BOTTOM, label) for x, label in zip(xs, labels, strict=True)][
        :: len(labels) // MOST_LABELS + 1
    ]
    up = [Point(LEFT, height(quarter / 4), f"{quarter / 4:.0%}") for quarter in range(5)]
    return LineChart({side: points for side, points in lines.items() if points}, across, up)


def trend(cards: list[Scorecard]) -> LineChart | None:
    """F1 by when the review was last worked on: a point for each project, or for each month once
    there are many.
    """
    dated = sorted(
        ((timezone.localtime(card.judged_at), card) for card in cards if card.judged_at),
        key=lambda x: x[0],
    )
    periods = [(f"{when:%Y-%m-%d}", [card]) for when, card in dated]
    months = [
        (month, [card for _, card in own])
        for month, own in groupby(dated, lambda x: f"{x[0]:%Y-%m}")
    ]
    if len(dated) > 2 * MOST_LABELS and len(months) > 2:
        periods = months
    totals = [pooled(own) for _, own in periods]
    series = {
        side: [(each[i].score or Score()).f1 for each in totals] for i, side in enumerate(Side)
    }
    return line_chart([label for label, _ in periods], series) if periods else None
