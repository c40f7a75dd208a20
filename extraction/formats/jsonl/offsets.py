"""Programs count a text's characters in different ways. DEX counts code points."""

import re
from collections.abc import Sequence
from itertools import accumulate

from extraction.formats.rows import FileLabel

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def to_utf16(text: str, offsets: Sequence[int]) -> list[int]:
    """Counts offsets in UTF-16 units, as browsers do. An emoji or a rare character takes two."""
    if not _ASTRAL.search(text):
        return list(offsets)
    units = list(accumulate((1 + (character > "\uffff") for character in text), initial=0))
    return [units[offset] for offset in offsets]


def recounted(
    text: str, labels: Sequence[FileLabel], *, utf16: bool, crlf_as_one: bool = False
) -> list[FileLabel] | None:
    """Gives the labels in code points, or None if they cannot have been counted in that way."""
    offsets = {0: 0}
    units = 0
    for index, character in enumerate(text):
        if crlf_as_one and text.startswith("\r\n", index):
            continue
        units += 2 if utf16 and character > "\uffff" else 1
        offsets[units] = index + 1
    if not all(label.start in offsets and label.end in offsets for label in labels):
        return None
    return [FileLabel(offsets[start], offsets[end], kind) for start, end, kind in labels]


def has_astral(text: str) -> bool:
    return _ASTRAL.search(text) is not None
