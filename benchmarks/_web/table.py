"""Times things, and prints each figure beside its target."""

import math
import time
from collections.abc import Callable

import click


def seconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


class Table:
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
        target = (
            f"{least:g} or more"
            if least
            else f"{most:g} or less"
            if math.isfinite(most)
            else "None"
        )
        if not least <= ratio <= most:
            self.missed.append(name)
            target += ": missed"
        first_shown, second_shown = (
            f"{value:,.{0 if value >= 100 else 1}f} {unit}" for value in (first, second)
        )
        click.echo(f"| {name} | {first_shown} | {second_shown} | {ratio:.1f} | {target} |")
