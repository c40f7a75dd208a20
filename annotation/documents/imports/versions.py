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
    """The hash of its text."""
    is_labelled: bool
    in_scope: bool = True
    """As the file is read."""
    mark: bool | None = None
    """The scope that an expert gave it instead."""

    @classmethod
    def of(cls, record: Record, in_scope: bool) -> "Fingerprint":
        return cls(record.id, hash(record.text), record.spans is not None, in_scope)

    @property
    def is_in_scope_as_marked(self) -> bool:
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
        """Whether the file holds only rows that the project has, some in other documents."""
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
    version = latest_version(document)
    if version is None:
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

    def pair_by_likeness(
        old_left: Sequence[Unmatched], new_left: Sequence[Unmatched]
    ) -> dict[int, int]:
        old_texts: dict[int, str] = {}
        for ids in batches(row.id for row in old_left):
            old_texts.update(Requirement.objects.filter(pk__in=ids).values_list("pk", "text"))
        texts = new_texts({row.id for row in new_left})
        return pair_alike(
            [row._replace(text=old_texts.get(row.id, "")) for row in old_left],
            [row._replace(text=texts[row.id]) for row in new_left],
        )

    return match_rows(
        stored_fingerprints(upload.document), new, others=others, alike=pair_by_likeness
    )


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


class RowMatcher:
    """Holds the rows of two versions that have no partner yet, and pairs them off."""

    def __init__(self, old: Mapping[int, Fingerprint], new: Sequence[Fingerprint]) -> None:
        self.old_left = dict(old)
        self.new_left = dict(enumerate(new))

    def match(self, identity: Callable[[Fingerprint], Hashable]) -> dict[int, int]:
        """Pairs rows of equal identity, in order. Returns the old ids, by the new numbers."""
        if not (self.old_left and self.new_left):
            return {}
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for pk, row in self.old_left.items():
            waiting[identity(row)].append(pk)
        waiting.pop("", None)  # Rows that have no id do not share one.
        matched = {}
        for number, row in self.new_left.items():
            if twins := waiting.get(identity(row)):
                matched[number] = twins.popleft()
        return self.take(matched)

    def take(self, matched: dict[int, int]) -> dict[int, int]:
        for number, pk in matched.items():
            del self.new_left[number]
            del self.old_left[pk]
        return matched

    def take_repeats(self, texts: Iterable[int]) -> set[int]:
        """Takes one new row for each of these hashes of texts, and returns their numbers."""
        times_left = Counter(texts)
        numbers = set()
        for number, row in list(self.new_left.items()):
            if times_left[row.text]:
                times_left[row.text] -= 1
                numbers.add(number)
                del self.new_left[number]
        return numbers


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
    matcher = RowMatcher(old, new)
    # Scope counts at first, so that a line of the contents does not take the labels of the
    # requirement that it repeats.
    unchanged = matcher.match(lambda row: (row.key, row.text, row.in_scope))
    unchanged |= matcher.match(lambda row: (row.text, row.in_scope))
    unchanged |= matcher.match(lambda row: (row.key, row.text))
    unchanged |= matcher.match(lambda row: row.text)
    elsewhere = matcher.take_repeats(others)
    changed = matcher.match(lambda row: row.key)
    if alike and matcher.old_left and matcher.new_left:
        old_rows = unmatched(old.items(), matcher.old_left, {pk: pk for pk in unchanged.values()})
        new_rows = unmatched(enumerate(new), matcher.new_left, unchanged)
        changed |= matcher.take(alike(old_rows, new_rows))
    # Labels that the file brings for an unfinished row come in as a new version, so that undoing
    # takes them away.
    for number, pk in list(unchanged.items()):
        if new[number].is_labelled and not old[pk].is_labelled:
            changed[number] = unchanged.pop(number)
    removed = matcher.old_left
    return Plan(
        rows=len(new),
        unchanged=unchanged,
        changed=changed,
        removed=list(removed),
        out_of_scope=rows_out_of_scope(old, new, unchanged | changed),
        removed_in_scope=[pk for pk, row in removed.items() if row.is_in_scope_as_marked],
        elsewhere=elsewhere,
    )


def rows_out_of_scope(
    old: Mapping[int, Fingerprint], new: Sequence[Fingerprint], old_ids: Mapping[int, int]
) -> set[int]:
    """The numbers of the new rows that will be out of scope. An expert's mark carries over."""
    numbers = set()
    for number, row in enumerate(new):
        mark = old[old_ids[number]].mark if number in old_ids else None
        in_scope = row.in_scope if mark is None else mark
        if not in_scope:
            numbers.add(number)
    return numbers


def repeated_documents(project: Project, new: Iterable[Fingerprint]) -> list[int]:
    """The ids of the documents that the file repeats at least half of, the most repeated first."""
    texts = {row.text for row in new}
    sizes: Counter[int] = Counter()
    repeated: Counter[int] = Counter()
    rows = project.requirements.current().values_list("added_by__document", "text")
    for document_id, text in rows.iterator():
        sizes[document_id] += 1
        if hash(text) in texts:
            repeated[document_id] += 1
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
