"""Works out a document's sections from the headings that its passages stand under."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass
class OutlineEntry:
    """A section, from the passage with the index `first` to the one with `last`."""

    depth: int
    title: str
    first: int
    last: int
    name: str | None
    """What the passages under it call it. None for a heading that has none under it yet."""
    has_heading: bool


class Outline:
    """Takes the passages in order. A sheet's groups are sections too, with no heading."""

    def __init__(self) -> None:
        self.entries: list[OutlineEntry] = []
        self._open: list[OutlineEntry] = []

    def add(self, index: int, headings: Sequence[str], *, title: str | None = None) -> None:
        """Adds one passage. `title` is its text, if it is a heading."""
        if headings or title is not None:
            self._enter(index, headings)
        else:
            # Text that names no heading still follows the last one.
            self._open = [entry for entry in self._open if entry.has_heading]
        if title is not None:
            self._begin(index, title, has_heading=True)
        for entry in self._open:
            entry.last = index

    def _enter(self, index: int, headings: Sequence[str]) -> None:
        """Closes the open sections that these headings leave, and begins those that are new."""
        shared = 0
        for entry, heading in zip(self._open, headings, strict=False):
            if entry.name not in (None, heading):
                break
            entry.name = heading
            shared += 1
        del self._open[shared:]
        for heading in headings[shared:]:
            self._begin(index, heading, has_heading=False)

    def _begin(self, index: int, title: str, *, has_heading: bool) -> None:
        name = None if has_heading else title
        entry = OutlineEntry(len(self._open) + 1, title, index, index, name, has_heading)
        self.entries.append(entry)
        self._open.append(entry)
