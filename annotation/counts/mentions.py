"""Reads back what the job has stored about how the requirements use each name."""

from collections.abc import Iterator, Mapping
from typing import Any

from annotation.counts.models import UnmarkedNames
from annotation.documents.models import State
from annotation.projects.models import Project
from annotation.review.models import Evidence, ReviewItem, ShelvedEvidence
from counting.proposals import Mention
from extraction.records import Span

NOWHERE = Span(0, 0)


def stored_mentions(project: Project, names: Mapping[str, str]) -> list[Mention]:
    """In reading order.

    `names` gives the DF that each key stands for, by which its mentions then go.

    A DF that no text names has one blank mention.
    """
    evidence = Evidence.objects.filter(item__project=project)
    places = list(
        evidence.values_list(
            "requirement__position", "requirement", "start", "end", "item__key", "usage"
        )
    )
    unmarked = UnmarkedNames.objects.filter(
        requirement__project=project, requirement__is_current=True
    )
    unmarked = unmarked.exclude(requirement__state=State.DONE)
    for position, row_id, found in unmarked.values_list(
        "requirement__position", "requirement", "found"
    ):
        places += [(position, row_id, start, end, key, usage) for start, end, key, usage in found]
    mentions = [
        mention
        for _position, row_id, start, end, key, usage in sorted(places, key=lambda place: place[:5])
        if key in names
        for mention in mentions_at(names[key], row_id, Span(start, end), usage or {})
    ]
    unnamed = set(names.values()) - {mention.name for mention in mentions}
    return mentions + [Mention(name, "", "", NOWHERE, NOWHERE) for name in sorted(unnamed)]


def mentions_at(name: str, row_id: int, span: Span, usage: dict[str, Any]) -> Iterator[Mention]:
    sentence, source, fields = (
        usage.get("sentence", ""),
        usage.get("source", ""),
        tuple(usage.get("fields", ())),
    )
    for verb in usage.get("verbs", [""]):
        yield Mention(name, verb, sentence, span, NOWHERE, str(row_id), source, fields)


def shelved_mentions(project: Project) -> list[Mention]:
    """The mentions in requirements that are out of scope, under their own names and their DFs'."""
    shelved = ShelvedEvidence.objects.filter(item__project=project)
    places = list(shelved.values_list("requirement", "start", "end", "item__key", "usage"))
    unmarked = UnmarkedNames.objects.filter(
        requirement__project=project, requirement__is_out_of_scope=True
    )
    for row_id, found in unmarked.values_list("requirement", "found"):
        places += [(row_id, start, end, key, usage) for start, end, key, usage in found]
    if not places:
        return []
    items = ReviewItem.with_shelved.filter(project=project)
    names = {key: both for key, *both in items.values_list("key", "name", "target__name")}
    mentions: list[Mention] = []
    for row_id, start, end, key, usage in places:
        for name in filter(None, names.get(key, ())):
            mentions += mentions_at(name, row_id, Span(start, end), usage or {})
    return mentions
