"""The names of the steps that progress is reported under. Listeners translate them."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from extraction.messages import gettext_noop
from extraction.progress import Progress

T = TypeVar("T")
_ITEMS_A_REPORT = 50

READING = gettext_noop("Reading requirements")
STARTER = gettext_noop("Building the starter model")
TRAINING = gettext_noop("Training")
BOOTSTRAPPING = gettext_noop("Bootstrapping")
TUNING = gettext_noop("Searching for parameters")
EXTRACTING = gettext_noop("Finding data functions")
DRAFTING = gettext_noop("Drafting the count")


def reporting(items: Sequence[T], progress: Progress, step: str) -> Iterator[T]:
    """Yields the items, and reports every so often how many are done."""
    for done, item in enumerate(items):
        if done % _ITEMS_A_REPORT == 0:
            progress(step, done / len(items))
        yield item


def named(progress: Progress, step: str) -> Progress:
    """Reports all of a sub-task under one name."""
    return lambda _, done: progress(step, done)
