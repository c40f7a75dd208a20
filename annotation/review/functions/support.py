"""Keeps each function's evidence and support in step with the documents.

A function that the documents no longer ask for is set aside with all that was said of it. It comes
back as it was if its passages do.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from annotation.batches import batches, update_columns
from annotation.documents.models import StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.jobs.running import Run
from annotation.projects.jobs.batching import in_batches, project_of
from annotation.projects.models import Project
from annotation.review.functions.elements import recount_references
from annotation.review.functions.journal import Journal
from annotation.review.functions.models import Evidence, Function, Support
from annotation.review.models import WHOLE_ROLES, Mention, Name, is_mentioned

MENTIONS_CITED = 3
LONGEST_QUOTATION = 280
# Shorter words, such as a heading 查询, stand in many passages that have nothing to do with them.
SHORTEST_TRACEABLE = 12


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
    """For functions whose names or evidence a person has changed. That sets none aside."""
    ids = [function.pk for function in functions]
    journal.create_all(first_mentions(journal.project, ids))
    found = supports_of(journal.project, ids)
    for function in functions:
        if found.get(function.pk) == Support.PRESENT:
            journal.update([function], support=Support.PRESENT)
        elif function.support == Support.PRESENT:
            journal.update([function], support=Support.UNKNOWN)


def quotation(text: str, start: int) -> tuple[str, int]:
    """As much of a passage as stands round an offset, and where that begins."""
    latest = max(0, len(text) - LONGEST_QUOTATION)
    begins = min(latest, max(0, start - LONGEST_QUOTATION // 2))
    return text[begins : begins + LONGEST_QUOTATION], begins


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
            text, start = quotation(passage.text, starts[passage.requirement_id or 0])
            evidence.append(Evidence(function_id=file_id, passage=passage, text=text, start=start))
    return evidence


class Spot(NamedTuple):
    """A passage of a document's latest version."""

    passage_id: int
    text: str
    headings: list[str]


class LatestPassages:
    """Finds where the words of a piece of evidence stand in the documents as they are now."""

    def __init__(self, project: Project) -> None:
        self.by_requirement: dict[int, Spot] = {}
        self.by_text: dict[str, list[Spot]] = defaultdict(list)
        passages = StoredPassage.objects.filter(version__in=latest_versions(project))
        for pk, own_text, headings, row_id, previous_id, row_text in passages.values_list(
            "pk",
            "own_text",
            "headings",
            "requirement",
            "requirement__previous",
            "requirement__text",
        ):
            spot = Spot(pk, row_text if own_text is None else own_text, headings)
            self.by_text[spot.text].append(spot)
            for known_as in filter(None, (row_id, previous_id)):
                self.by_requirement[known_as] = spot

    def find(self, evidence: Evidence) -> Spot | None:
        if old := evidence.passage:
            spot = self.by_requirement.get(old.requirement_id or 0)
            if spot and (evidence.text in spot.text or spot.text == old.text):
                return spot
            for spot in self.by_text.get(old.text, ()):
                if spot.headings == old.headings:
                    return spot
        if len(same := self.by_text.get(evidence.text, [])) == 1:
            return same[0]
        if len(evidence.text) >= SHORTEST_TRACEABLE:
            for text, spots in self.by_text.items():
                if evidence.text in text:
                    return spots[0]
        return None


def follow_documents(run: Run) -> None:
    """Moves evidence to the documents' latest versions, and then updates every support."""
    project = project_of(run)
    evidence = Evidence.objects.filter(function__project=project)
    behind = evidence.exclude(passage__version__in=latest_versions(project))
    moves = []
    if stranded := list(behind.select_related("passage__requirement")):
        latest = LatestPassages(project)
        for each in stranded:
            if spot := latest.find(each):
                start = spot.text.find(each.text)
                moves.append((each.pk, [spot.passage_id, start if start >= 0 else None]))

    def move(some: Sequence[tuple[int, list[int | None]]]) -> None:
        update_columns(Evidence, ["passage_id", "start"], dict(some))

    in_batches(run, moves, move)
    ids = list(project.functions.values_list("pk", flat=True))
    in_batches(run, ids, lambda some: update_support(project, some))
