"""Compares a file with the version of its document that the project has."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from annotation.documents.models import Document, Import, ImportState, State, StoredPassage
from annotation.projects.models import Project
from extraction.records import Record


class Print(NamedTuple):
    """As much of a row as matching needs, so that a large file need not stay in memory."""

    key: str
    text: int
    is_labelled: bool
    in_scope: bool = True
    """As the file is read."""
    mark: bool | None = None
    """The scope that an expert gave it instead."""

    @classmethod
    def of(cls, record: Record, in_scope: bool) -> "Print":
        return cls(record.id, hash(record.text), record.spans is not None, in_scope)

    @property
    def scope(self) -> bool:
        return self.in_scope if self.mark is None else self.mark


@dataclass
class Plan:
    """Maps the file's row numbers to the ids of the rows that they continue."""

    rows: int = 0
    unchanged: dict[int, int] = field(default_factory=dict)
    changed: dict[int, int] = field(default_factory=dict)
    removed: list[int] = field(default_factory=list)
    out_of_scope: set[int] = field(default_factory=set)
    """The file's rows that will be out of scope."""
    removed_in_scope: list[int] = field(default_factory=list)

    @property
    def rows_in_scope(self) -> int:
        return self.rows - len(self.out_of_scope)

    @property
    def counts(self) -> dict[str, int]:
        """What becomes of the rows in scope, and how many others there are."""
        changed = len(self.changed.keys() - self.out_of_scope)
        unchanged = len(self.unchanged.keys() - self.out_of_scope)
        counts = {
            "added": self.rows_in_scope - changed - unchanged,
            "changed": changed,
            "unchanged": unchanged,
            "removed": len(self.removed_in_scope),
        }
        if self.out_of_scope:
            counts["out_of_scope"] = len(self.out_of_scope)
        return counts


def latest_version(document: Document | None) -> int | None:
    imported = Import.objects.filter(document=document, state=ImportState.DONE)
    return (
        imported.order_by("finished_at").values_list("pk", flat=True).last() if document else None
    )


def stored_prints(document: Document | None) -> dict[int, Print]:
    """The rows of the document's latest version, in scope or not."""
    if (version := latest_version(document)) is None:
        return {}
    passages = StoredPassage.objects.filter(version=version, requirement__isnull=False)
    columns = ["requirement", "requirement__key", "requirement__text", "requirement__state"]
    rows = passages.values_list(*columns, "read_in_scope", "in_scope").iterator()
    prints = {}
    for pk, key, text, state, as_read, in_scope in rows:
        mark = None if in_scope == as_read else in_scope
        prints[pk] = Print(key, hash(text), state == State.DONE, as_read, mark)
    return prints


def compare(old: dict[int, Print], new: Sequence[Print]) -> Plan:
    """The same text outranks the same id, because inserting one row often renumbers all that
    follow.
    """
    old_left, new_left = dict(old), dict(enumerate(new))

    def match(identity: Callable[[Print], Hashable]) -> dict[int, int]:
        if not (old_left and new_left):
            return {}
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for pk, row in old_left.items():
            waiting[identity(row)].append(pk)
        waiting.pop("", None)
        matched = {
            index: waiting[identity(row)].popleft()
            for index, row in new_left.items()
            if waiting.get(identity(row))
        }
        for index, pk in matched.items():
            del new_left[index], old_left[pk]
        return matched

    # A line of the contents must not take the labels of the requirement that it repeats.
    unchanged = match(lambda row: (row.key, row.text, row.in_scope))
    unchanged |= match(lambda row: (row.text, row.in_scope))
    unchanged |= match(lambda row: (row.key, row.text))
    unchanged |= match(lambda row: row.text)
    changed = match(lambda row: row.key)
    # Labels that the file brings for an unfinished row come in as a new version, so that undoing
    # takes them away.
    for index in [
        index
        for index, pk in unchanged.items()
        if new[index].is_labelled and not old[pk].is_labelled
    ]:
        changed[index] = unchanged.pop(index)
    out_of_scope = set()
    continued = unchanged | changed
    for index, row in enumerate(new):
        mark = old[continued[index]].mark if index in continued else None
        if not (row.in_scope if mark is None else mark):
            out_of_scope.add(index)
    removed_in_scope = [pk for pk, row in old_left.items() if row.scope]
    return Plan(len(new), unchanged, changed, list(old_left), out_of_scope, removed_in_scope)


def likely_document(project: Project, new: Iterable[Print]) -> Document | None:
    """The document that the file repeats at least half of, if any: a file's name says little."""
    texts = {row.text for row in new}
    sizes: Counter[int] = Counter()
    repeated: Counter[int] = Counter()
    for document_id, text in (
        project.requirements.current().values_list("added_by__document", "text").iterator()
    ):
        sizes[document_id] += 1
        repeated[document_id] += hash(text) in texts
    candidates = [pk for pk, count in repeated.most_common() if 2 * count >= sizes[pk]]
    return project.documents.get(pk=candidates[0]) if candidates else None
