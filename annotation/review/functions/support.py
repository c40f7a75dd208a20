"""Keeps each function's evidence and support in step with the documents.

A function that the documents no longer ask for is set aside with all that was said of it. It comes
back as it was if its passages do.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from annotation.batches import batches
from annotation.documents.models import StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.projects.models import Project
from annotation.review.functions.elements import recount_references
from annotation.review.functions.journal import Journal
from annotation.review.functions.models import Evidence, Function, Support
from annotation.review.models import WHOLE_ROLES, Mention, Name, is_mentioned
from extraction.text.quoting import quotation_round

MENTIONS_CITED = 3


def supports_of(project: Project, function_ids: Collection[int]) -> dict[int, Support]:
    """Where the documents have each function. One that they lack is left out."""
    versions = set(latest_versions(project).values_list("pk", flat=True))
    found: dict[int, Support] = {}
    for ids in batches(function_ids):
        cited = Evidence.objects.filter(function__in=ids, is_detached=False)
        places = cited.values_list("function", "passage__version", "passage__in_scope")
        for pk, version, in_scope in places:
            if version in versions and found.get(pk) != Support.PRESENT:
                found[pk] = Support.PRESENT if in_scope else Support.OUT_OF_SCOPE
        rest = [pk for pk in ids if found.get(pk) != Support.PRESENT]
        mentioned = Name.objects.filter(is_mentioned(), file__in=rest, role__in=WHOLE_ROLES)
        found |= dict.fromkeys(mentioned.values_list("file", flat=True), Support.PRESENT)
    return found


def update_support(project: Project, function_ids: Collection[int]) -> None:
    """Sets these functions aside, or brings them back, as the documents now stand."""
    if not function_ids:
        return
    found = supports_of(project, function_ids)
    changes = defaultdict(list)
    for ids in batches(function_ids):
        for pk, stored in Function.objects.filter(pk__in=ids).values_list("pk", "support"):
            support = found.get(pk, Support.LOST)
            # One that never had support, or was confirmed without it, has nothing to lose.
            has_nothing_to_lose = stored == Support.UNKNOWN and support != Support.PRESENT
            if support != stored and not has_nothing_to_lose:
                changes[support].append(pk)
    for support, changed in changes.items():
        for ids in batches(changed):
            Function.objects.filter(pk__in=ids).update(support=support)
        recount_references(changed)


def follow_evidence(journal: Journal, functions: Sequence[Function]) -> None:
    """Updates the support of functions whose names or evidence a person has changed.

    It sets none aside: one that has lost its last evidence this way stays counted.
    """
    ids = [function.pk for function in functions]
    journal.create_all(first_mentions(journal.project, ids))
    supports = supports_of(journal.project, ids)
    present = []
    unsupported = []
    for function in functions:
        if supports.get(function.pk) == Support.PRESENT:
            present.append(function)
        elif function.support == Support.PRESENT:
            unsupported.append(function)
    journal.update(present, support=Support.PRESENT)
    journal.update(unsupported, support=Support.UNKNOWN)


def quotation(text: str, start: int) -> tuple[str, int]:
    """As much of a passage as stands round an offset, and where that begins."""
    words = quotation_round(text, start)
    return words.of(text), words.start


def evidence_at(function_id: int, passage: StoredPassage, offset: int) -> Evidence:
    """New evidence, not yet stored, that quotes the passage round this offset."""
    text, start = quotation(passage.text, offset)
    return Evidence(function_id=function_id, passage=passage, text=text, start=start)


class EvidencePlace(NamedTuple):
    """The columns that say where a piece of evidence stands."""

    passage_id: int
    text: str
    start: int | None

    @classmethod
    def find(cls, words: str, passage_id: int, passage_text: str) -> "EvidencePlace":
        """The place of the words in a passage. It has no `start` if they are not written so."""
        start = passage_text.find(words)
        return cls(passage_id, words, start if start >= 0 else None)


def first_mentions(project: Project, file_ids: Collection[int]) -> list[Evidence]:
    """New evidence for each of these files that has none: the first passages that name it."""
    names = Name.objects.filter(is_mentioned(), file__in=file_ids, role__in=WHOLE_ROLES)
    bare = set(names.filter(file__evidence=None).values_list("file", flat=True))
    if not bare:
        return []
    versions = list(latest_versions(project).values_list("pk", flat=True))
    evidence = []
    for file_id in sorted(bare):
        mentions = Mention.objects.filter(name__file=file_id, name__role__in=WHOLE_ROLES)
        first = mentions.order_by("requirement__position")[:MENTIONS_CITED]
        starts = dict(first.values_list("requirement", "start"))
        passages = StoredPassage.objects.filter(requirement__in=starts, version__in=versions)
        for passage in passages.select_related("requirement"):
            evidence.append(evidence_at(file_id, passage, starts[passage.requirement_id or 0]))
    return evidence
