"""Times things, and prints each figure beside its target."""

import math
import time
from collections.abc import Callable

import click


def seconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def with_unit(value: float, unit: str) -> str:
    decimals = 0 if value >= 100 else 1
    return f"{value:,.{decimals}f} {unit}"


def target_in_words(least: float, most: float) -> str:
    if least:
        return f"{least:g} or more"
    if math.isfinite(most):
        return f"{most:g} or less"
    return "None"


class RatioTable:
    """Prints pairs of figures as rows of Markdown, and notes the ratios that miss their targets."""

    def __init__(self, first: str, second: str) -> None:
        self.missed: list[str] = []
        click.echo(f"| | {first} | {second} | Ratio | Target |\n|---|--:|--:|--:|---|")

    def add(
        self,
        name: str,
        first: float,
        second: float,
        unit: str,
        *,
        least: float = 0,
        most: float = math.inf,
    ) -> None:
        """The ratio is the second figure over the first."""
        ratio = second / first
        target = target_in_words(least, most)
        if not least <= ratio <= most:
            self.missed.append(name)
            target += ": missed"
        cells = [name, with_unit(first, unit), with_unit(second, unit), f"{ratio:.1f}", target]
        click.echo(f"| {' | '.join(cells)} |")
