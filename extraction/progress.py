"""How long work reports where it is. The listener cancels the work by raising."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Takes the step's name, for people to read, and the share of the whole work that is done."""


def silent(step: str, done: float) -> None:
    """Listens to nothing."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """Maps a sub-task's 0 to 1 onto its share of the whole."""
    return lambda step, done: progress(step, start + (end - start) * done)
