"""Compares a file with the version of its document that the project has."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from annotation.documents.models import Document, State
from annotation.projects.models import Project
from extraction.records import Record


class Print(NamedTuple):
    """As much of a row as matching needs, so that a large file need not stay in memory."""

    key: str
    text: int
    is_labelled: bool

    @classmethod
    def of(cls, record: Record) -> "Print":
        return cls(record.id, hash(record.text), record.spans is not None)


@dataclass
class Plan:
    """Maps the file's row numbers to the ids of the rows that they continue."""

    rows: int = 0
    unchanged: dict[int, int] = field(default_factory=dict)
    changed: dict[int, int] = field(default_factory=dict)
    removed: list[int] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        kept = {"changed": len(self.changed), "unchanged": len(self.unchanged)}
        return {"added": self.rows - sum(kept.values()), **kept, "removed": len(self.removed)}


def stored_prints(document: Document) -> dict[int, Print]:
    rows = document.project.requirements.current().filter(added_by__document=document)
    columns = rows.values_list("pk", "key", "text", "state").iterator()
    return {pk: Print(key, hash(text), state == State.DONE) for pk, key, text, state in columns}


def compare(old: dict[int, Print], new: Sequence[Print]) -> Plan:
    """The same text outranks the same id, because inserting one row often renumbers all that
    follow.
    """
    old_left, new_left = dict(old), dict(enumerate(new))

    def match(identity: Callable[[Print], Hashable]) -> dict[int, int]:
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

    unchanged = match(lambda row: (row.key, row.text)) | match(lambda row: row.text)
    changed = match(lambda row: row.key)
    # Labels that the file brings for an unfinished row come in as a new version, so that undoing
    # takes them away.
    for index in [
        index
        for index, pk in unchanged.items()
        if new[index].is_labelled and not old[pk].is_labelled
    ]:
        changed[index] = unchanged.pop(index)
    return Plan(len(new), unchanged, changed, list(old_left))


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
