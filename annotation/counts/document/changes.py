"""What changed between two versions of a document, and which functions that touches."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import NamedTuple

from django.db.models import Q
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from annotation.counts.document.viewer import Viewer
from annotation.documents.models import Import, Requirement, StoredPassage
from annotation.documents.passages.carrying import NUMBER
from annotation.review.functions.models import Function
from extraction.formats import PassageKind

WORD = re.compile(r"(?:[A-Za-z0-9]+|\S)\s*")
IS_UNLIKELY = Q(function__is_perhaps=True, function__verdict="")


class Line(NamedTuple):
    """As much of a passage as comparing needs."""

    pk: int
    at: int
    kind: str
    text: str
    name: str
    headings: list[str]
    row_id: int | None


@dataclass
class Change:
    before: Line | None
    after: Line | None
    position: int
    """Its place in the later version. What was removed stands after what it followed."""
    functions: list[Function] = field(default_factory=list)

    @property
    def line(self) -> Line:
        line = self.after or self.before
        assert line
        return line

    @property
    def kind(self) -> str:
        if self.before and self.after:
            return "changed"
        return "added" if self.after else "removed"

    @property
    def marked_up(self) -> SafeString:
        """Both texts as one, with what went struck out and what came underlined."""
        old = WORD.findall(self.before.text) if self.before else []
        new = WORD.findall(self.after.text) if self.after else []
        words = SequenceMatcher(None, list(map(str.strip, old)), list(map(str.strip, new)))
        pieces = []
        for step, old_start, old_end, start, end in words.get_opcodes():
            if step in ("delete", "replace"):
                pieces.append(("del", "".join(old[old_start:old_end])))
            if step != "delete":
                pieces.append(("span" if step == "equal" else "ins", "".join(new[start:end])))
        return format_html_join("", "<{0}>{1}</{0}>", pieces)


def lines_of(version: Import) -> list[Line]:
    columns = ("pk", "index", "kind", "name", "headings", "requirement")
    rows = version.passages.values_list("own_text", "requirement__text", *columns)
    lines = []
    for own_text, row_text, pk, index, kind, *rest in rows:
        lines.append(Line(pk, index, kind, row_text if own_text is None else own_text, *rest))
    return lines


def first_rows(version: Import) -> dict[int, int]:
    """For each requirement that has been reworded, the id that it began with."""
    rows = Requirement.objects.filter(added_by__document=version.document_id)
    first: dict[int, int] = {}
    for pk, previous in rows.exclude(previous=None).order_by("pk").values_list("pk", "previous"):
        first[pk] = first.get(previous, previous)
    return first


def wording(line: Line) -> str:
    """A heading that was only renumbered has not changed."""
    return NUMBER.sub("", line.text) if line.kind == PassageKind.HEADING else line.text


def changes_between(earlier: Import, later: Import) -> list[Change]:
    """In the order of the later version. A passage that only moved is no change."""
    old = lines_of(earlier)
    new = lines_of(later)
    first = first_rows(later)
    twins: dict[int, Line] = {}
    pair_up(old, new, twins, lambda line: first.get(line.row_id or 0, line.row_id))
    pair_up(old, new, twins, wording)
    pair_up(old, new, twins, lambda line: line.kind == PassageKind.FIELDS and line.name)

    changes = []
    position = -1
    for line in old:
        twin = twins.get(line.pk)
        position = twin.at if twin else position
        if twin is None or wording(twin) != wording(line):
            changes.append(Change(line, twin, position))
    paired = {line.pk for line in twins.values()}
    changes += [Change(None, line, line.at) for line in new if line.pk not in paired]
    return sorted(changes, key=lambda change: (change.position, change.after is None))


def pair_up(
    old: Sequence[Line],
    new: Sequence[Line],
    twins: dict[int, Line],
    identity: Callable[[Line], Hashable],
) -> None:
    """Adds to `twins`, by the old line's id, those without one that have the same identity."""
    paired = {line.pk for line in twins.values()}
    waiting: dict[Hashable, deque[Line]] = defaultdict(deque)
    for line in new:
        if line.pk not in paired and (key := identity(line)):
            waiting[key].append(line)
    for line in old:
        if line.pk not in twins and (alike := waiting.get(identity(line))):
            twins[line.pk] = alike.popleft()


def add_functions(viewer: Viewer, changes: Sequence[Change], versions: Sequence[Import]) -> None:
    """Evidence follows its words into a new version, and stays behind where they have gone."""
    resting = defaultdict(list)
    passages = StoredPassage.objects.filter(version__in=versions)
    evidence = viewer.evidence.filter(passage__in=passages).exclude(IS_UNLIKELY)
    for passage_id, function_id in evidence.values_list("passage", "function"):
        resting[passage_id].append(function_id)
    touched = []
    for change in changes:
        lines = filter(None, (change.before, change.after))
        touched.append(set().union(*(resting[line.pk] for line in lines)))
    functions = Function.objects.in_bulk(set().union(*touched))
    for change, ids in zip(changes, touched, strict=True):
        change.functions = [functions[pk] for pk in sorted(ids)]
