"""An expert's verdict on one function, as a draft can learn from it."""

from dataclasses import dataclass

from counting.functions import Kind


@dataclass(frozen=True, slots=True)
class Lesson:
    """A function that an expert confirmed or rejected."""

    name: str
    kind: Kind
    is_right: bool
    confidence: float | None = None
    """What a draft gave it. None if no draft found it."""
    names: tuple[str, ...] = ()
    """Of a file: its other names."""
    subgroups: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    quotations: tuple[str, ...] = ()
    """Of a transaction: its evidence."""
