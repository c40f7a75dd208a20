"""Keeps an older page from overwriting what someone has saved since.

Whatever can be edited is a set of named parts, and its revision holds a digest of each. A write
clashes if it changes a part that is no longer as the writer read it. Writes to different parts
therefore merge, and no service or job has to count revisions. To write to several things at once,
join their revisions with commas.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from annotation.errors import Conflict


class EditablePart(NamedTuple):
    """One value that people edit. `wording` is how to show it, if the value itself will not do."""

    label: object
    value: object
    wording: object = None

    def __str__(self) -> str:
        if isinstance(self.value, bool):
            return _("Yes") if self.value else _("No")
        shown = self.wording or self.value
        return "–" if shown in (None, "") else str(shown)


Parts = Mapping[str, EditablePart]
# A part that is left out is the same as one whose value is None.
UNSET = EditablePart("", None)
# In a revision, it says that the reader saw no value in any part that is not named.
NOTHING_ELSE = {"*": UNSET}


class Clash(Conflict):
    """Holds both versions of each part that clashed, and the revision with which to overwrite."""

    def __init__(self, clashes: list[dict[str, str]], revision: str) -> None:
        super().__init__(_("This was changed elsewhere since you opened it. Nothing was saved."))
        self.clashes = clashes
        self.revision = revision


as_json = json.JSONEncoder(sort_keys=True, default=str).encode


def digest(value: Any) -> str:
    written = as_json(value)
    return hashlib.blake2s(written.encode(), digest_size=5).hexdigest()


def revision_of(parts: Parts) -> str:
    return ",".join(f"{digest(name)}.{digest(part.value)}" for name, part in parts.items())


def changed_parts(before: Parts, after: Parts) -> list[str]:
    return [
        name
        for name in {**before, **after}
        if before.get(name, UNSET).value != after.get(name, UNSET).value
    ]


def refuse_clashes(revision: str, before: Parts, after: Parts) -> None:
    """Raises if going from `before` to `after` overwrites what the holder of `revision` never saw.

    A part that the revision does not name is not checked, unless it holds `NOTHING_ELSE`.
    """
    read = dict(entry.split(".") for entry in revision.split(",") if entry)
    clashes = []
    for name in changed_parts(before, after):
        saved = before.get(name, UNSET)
        yours = after.get(name, UNSET)
        if read.get(digest(name), read.get(digest("*"))) in (None, digest(saved.value)):
            continue
        read[digest(name)] = digest(saved.value)
        label = saved.label or yours.label
        clashes.append(
            {"name": name, "label": str(label), "saved": str(saved), "yours": str(yours)}
        )
    if clashes:
        raise Clash(clashes, ",".join(map(".".join, read.items())))
