"""Compares a file with the version of its document that the project has."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from annotation.batches import batches
from annotation.documents.imports.likeness import Unmatched, pair_alike
from annotation.documents.models import (
    Document,
    Import,
    ImportState,
    Requirement,
    State,
    StoredPassage,
)
from annotation.projects.models import Project
from extraction.records import Record


class Fingerprint(NamedTuple):
    """As much of a row as matching needs, so that a large file need not stay in memory."""

    key: str
    text: int
    is_labelled: bool
    in_scope: bool = True
    """As the file is read."""
    mark: bool | None = None
    """The scope that an expert gave it instead."""

    @classmethod
    def of(cls, record: Record, in_scope: bool) -> "Fingerprint":
        return cls(record.id, hash(record.text), record.spans is not None, in_scope)

    @property
    def scope(self) -> bool:
        return self.in_scope if self.mark is None else self.mark


Texts = Callable[[Container[int]], dict[int, str]]
"""Reads the texts of the file's rows with these numbers."""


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
    elsewhere: set[int] = field(default_factory=set)
    """The file's rows that are those of another of the project's documents, as in an export."""

    @property
    def only_repeats_the_project(self) -> bool:
        counts = self.counts
        changes = counts["added"] + counts["changed"] + counts["removed"]
        return bool(self.elsewhere) and not changes

    @property
    def rows_in_scope(self) -> int:
        return self.rows - len(self.out_of_scope)

    @property
    def counts(self) -> dict[str, int]:
        """What becomes of the rows in scope, and how many others there are."""
        changed = len(self.changed.keys() - self.out_of_scope)
        unchanged = len((self.unchanged.keys() | self.elsewhere) - self.out_of_scope)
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
    """Gives the id of the document's last finished import."""
    if document is None:
        return None
    imported = Import.objects.filter(document=document, state=ImportState.DONE)
    return imported.order_by("finished_at").values_list("pk", flat=True).last()


def stored_fingerprints(document: Document | None) -> dict[int, Fingerprint]:
    """The rows of the document's latest version, in scope or not."""
    if (version := latest_version(document)) is None:
        return {}
    passages = StoredPassage.objects.filter(version=version, requirement__isnull=False)
    columns = ["requirement", "requirement__key", "requirement__text", "requirement__state"]
    rows = passages.values_list(*columns, "read_in_scope", "in_scope").iterator()
    fingerprints = {}
    for pk, key, text, state, as_read, in_scope in rows:
        mark = None if in_scope == as_read else in_scope
        fingerprints[pk] = Fingerprint(key, hash(text), state == State.DONE, as_read, mark)
    return fingerprints


def plan_for(upload: Import, new: Sequence[Fingerprint], new_texts: Texts) -> Plan:
    """What importing the file would do. The preview and the import both ask here."""
    others = []
    if upload.document:
        documents = repeated_documents(upload.project, new)
        rows = upload.project.requirements.current().filter(
            added_by__document__in=set(documents) - {upload.document.pk}
        )
        others = [hash(text) for text in rows.values_list("text", flat=True).iterator()]

    def alike(old_left: Sequence[Unmatched], new_left: Sequence[Unmatched]) -> dict[int, int]:
        old_texts: dict[int, str] = {}
        for ids in batches(row.id for row in old_left):
            old_texts.update(Requirement.objects.filter(pk__in=ids).values_list("pk", "text"))
        texts = new_texts({row.id for row in new_left})
        return pair_alike(
            [row._replace(text=old_texts.get(row.id, "")) for row in old_left],
            [row._replace(text=texts[row.id]) for row in new_left],
        )

    return match_rows(stored_fingerprints(upload.document), new, others=others, alike=alike)


def unmatched(
    rows: Iterable[tuple[int, Fingerprint]], left: Container[int], ids: Mapping[int, int]
) -> list[Unmatched]:
    """Those of the rows that are `left`. `ids` has the stored id of each unchanged row."""
    found = []
    follows = None
    for number, row in rows:
        follows = ids.get(number, follows)
        if number in left:
            found.append(Unmatched(number, row.key, follows))
    return found


def match_rows(
    old: dict[int, Fingerprint],
    new: Sequence[Fingerprint],
    *,
    others: Iterable[int] = (),
    alike: Callable[[Sequence[Unmatched], Sequence[Unmatched]], dict[int, int]] | None = None,
) -> Plan:
    """Matches rows by text, then by id, and then by likeness.

    Text outranks the id, because inserting one row often renumbers all that follow. `others` are
    the texts of other documents that the file repeats.
    """
    old_left = dict(old)
    new_left = dict(enumerate(new))

    def match(identity: Callable[[Fingerprint], Hashable]) -> dict[int, int]:
        if not (old_left and new_left):
            return {}
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for pk, row in old_left.items():
            waiting[identity(row)].append(pk)
        waiting.pop("", None)
        matched = {}
        for index, row in new_left.items():
            if twins := waiting.get(identity(row)):
                matched[index] = twins.popleft()
        for index, pk in matched.items():
            del new_left[index], old_left[pk]
        return matched

    # A line of the contents must not take the labels of the requirement that it repeats.
    unchanged = match(lambda row: (row.key, row.text, row.in_scope))
    unchanged |= match(lambda row: (row.text, row.in_scope))
    unchanged |= match(lambda row: (row.key, row.text))
    unchanged |= match(lambda row: row.text)
    elsewhere = set()
    in_others = Counter(others)
    for index, row in list(new_left.items()):
        if in_others[row.text]:
            in_others[row.text] -= 1
            elsewhere.add(index)
            del new_left[index]
    changed = match(lambda row: row.key)
    if alike and old_left and new_left:
        old_rows = unmatched(old.items(), old_left, {pk: pk for pk in unchanged.values()})
        new_rows = unmatched(enumerate(new), new_left, unchanged)
        for index, pk in alike(old_rows, new_rows).items():
            changed[index] = pk
            del old_left[pk]
    # Labels that the file brings for an unfinished row come in as a new version, so that undoing
    # takes them away.
    for index, pk in list(unchanged.items()):
        if new[index].is_labelled and not old[pk].is_labelled:
            changed[index] = unchanged.pop(index)
    out_of_scope = set()
    continued = unchanged | changed
    for index, row in enumerate(new):
        mark = old[continued[index]].mark if index in continued else None
        in_scope = row.in_scope if mark is None else mark
        if not in_scope:
            out_of_scope.add(index)
    removed_in_scope = [pk for pk, row in old_left.items() if row.scope]
    return Plan(
        len(new), unchanged, changed, list(old_left), out_of_scope, removed_in_scope, elsewhere
    )


def repeated_documents(project: Project, new: Iterable[Fingerprint]) -> list[int]:
    """The ids of the documents that the file repeats at least half of, the most repeated first."""
    texts = {row.text for row in new}
    sizes: Counter[int] = Counter()
    repeated: Counter[int] = Counter()
    rows = project.requirements.current().values_list("added_by__document", "text")
    for document_id, text in rows.iterator():
        sizes[document_id] += 1
        repeated[document_id] += hash(text) in texts
    return [pk for pk, count in repeated.most_common() if 2 * count >= sizes[pk]]


def guess_document(upload: Import, new: Iterable[Fingerprint]) -> bool:
    """Takes a file that nobody has placed for a version of the document that it repeats most.

    A file's name says little. Returns whether there is such a document.
    """
    if upload.document or upload.preview is not None:
        return False
    if documents := repeated_documents(upload.project, new):
        upload.document = upload.project.documents.get(pk=documents[0])
    return bool(documents)
