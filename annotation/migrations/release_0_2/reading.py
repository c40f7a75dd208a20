"""All that release 0.2 stored of one project's review."""

from collections.abc import Container, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Max, Q

from .proposals import Mention
from .rows import FILE_KINDS, Row, read_row
from .tables import Record, Records, Tables
from .words import Verbs, name_key


class Passage(NamedTuple):
    """Where a requirement stands in the latest version of its document."""

    pk: int
    position: int
    text: str
    module: str


class Place(NamedTuple):
    """Where a name stands in a requirement, and what that says of it."""

    position: int
    requirement: int
    start: int
    end: int
    key: str
    usage: dict[str, Any] | None


class OldProject:
    """`items` has its names, by id. `claims` has the files that developers listed, by key."""

    def __init__(self, tables: Tables, project: Record) -> None:
        self.pk = project.pk
        meanings = tables.VerbMeaning.filter(application=project.application_id)
        self.verbs = Verbs(meanings.values_list("verb", "action"))
        names = tables.Name.filter(project=project).order_by("key")
        self.items: dict[int, Record] = names.in_bulk()
        self.count_items = list(tables.CountItem.filter(project=project).order_by("pk"))
        entries = tables.ListEntry.filter(project=project).exclude(handover=None)
        self.entries = list(entries.order_by("pk"))
        self.claims: dict[str, Row] = {}
        for entry in self.entries:
            if entry.kind in FILE_KINDS:
                self.claims.setdefault(name_key(entry.name), read_row(entry.claim))

        imports = tables.Import.filter(project=project, finished_at__isnull=False)
        counting = imports.filter(Q(state="done") | Q(undone_at__isnull=False))
        times = counting.values_list("finished_at", "undone_at")
        self.imports: list[tuple[datetime, datetime | None]] = list(times)
        self.passages = passages_of(tables, imports.filter(state="done"))

        evidence = tables.Mention.filter(name__project=project)
        suggested = evidence.exclude(confidence=None).values("name").annotate(Max("confidence"))
        self.confidences = dict(suggested.values_list("name", "confidence__max"))
        unmarked = tables.UnmarkedNames.filter(requirement__project=project)
        current = unmarked.filter(requirement__is_current=True)
        unfinished = current.exclude(requirement__state="done")
        self.places = places_in(evidence, "name__key", unfinished)
        shelved = tables.ShelvedEvidence.filter(item__project=project)
        out_of_scope = unmarked.filter(requirement__is_out_of_scope=True)
        self.shelved_places = places_in(shelved, "item__key", out_of_scope)

    def mentions(self, keys: Container[str]) -> Iterator[Mention]:
        """Those of these names, in reading order. Each has the key as its `name`."""
        return mentions_at(self.places, keys)

    def shelved_mentions(self, keys: Container[str]) -> Iterator[Mention]:
        return mentions_at(self.shelved_places, keys)


def passages_of(tables: Tables, imports: Records) -> dict[int, Passage]:
    """By the id of each requirement."""
    latest = dict(imports.order_by("finished_at").values_list("document", "pk"))
    passages = tables.StoredPassage.filter(version__in=latest.values())
    rows = passages.order_by("version__document", "index").values_list(
        "pk", "own_text", "requirement", "requirement__text", "requirement__module"
    )
    found: dict[int, Passage] = {}
    for position, (pk, own_text, row_id, text, module) in enumerate(rows):
        if row_id:
            found.setdefault(row_id, Passage(pk, position, own_text or text, module))
    return found


def places_in(evidence: Records, key: str, unmarked: Records) -> list[Place]:
    row = ("requirement__position", "requirement")
    places = [Place(*each) for each in evidence.values_list(*row, "start", "end", key, "usage")]
    for position, row_id, found in unmarked.values_list(*row, "found"):
        places += [Place(position, row_id, *each) for each in found]
    # By all but the usage, which has no order.
    return sorted(places, key=lambda place: place[:5])


def mentions_at(places: list[Place], keys: Container[str]) -> Iterator[Mention]:
    for place in places:
        if place.key not in keys:
            continue
        usage = place.usage or {}
        for verb in usage.get("verbs", [""]):
            yield Mention(
                place.key,
                verb,
                place.requirement,
                place.start,
                sentence=usage.get("sentence", ""),
                source=usage.get("source", ""),
                fields=tuple(usage.get("fields", ())),
            )
