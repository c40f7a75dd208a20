"""Keeps the times of one size, by the table and the row in which they are printed."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum
from statistics import median

MOST_REPEATS = 5
# An action is not repeated once it has taken this long in all.
ENOUGH_SECONDS = 0.7


class Interface(Enum):
    """Each has a table, with this title."""

    PAGE = "Pages"
    ROUTE = "Reading by API"
    ACTION = "Actions, from a page or by API"
    COMMAND = "Commands"
    PYTHON = "Python"


class Stopwatch:
    def __init__(self) -> None:
        self.samples: dict[Interface, dict[str, list[float]]] = {
            interface: defaultdict(list) for interface in Interface
        }

    @contextmanager
    def timing(self, interface: Interface, name: str) -> Iterator[None]:
        """Adds the time of the `with` block to the row's samples."""
        start = time.perf_counter()
        yield
        self.samples[interface][name].append(time.perf_counter() - start)

    def repeat(self, interface: Interface, name: str, action: Callable[[], object]) -> None:
        """Times an action that changes nothing: several times if it is quick, or else once."""
        for _repeat in range(MOST_REPEATS):
            with self.timing(interface, name):
                action()
            if sum(self.samples[interface][name]) > ENOUGH_SECONDS:
                return

    def medians(self, interface: Interface) -> dict[str, float]:
        return {name: median(seconds) for name, seconds in self.samples[interface].items()}
