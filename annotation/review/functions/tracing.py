"""Moves evidence to the documents' latest versions."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from rapidfuzz import fuzz

from annotation.batches import update_columns
from annotation.documents.models import StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.jobs.running import Run
from annotation.projects.jobs.batching import in_batches, project_of
from annotation.projects.models import Project
from annotation.review.functions.models import Evidence
from annotation.review.functions.support import update_support
from extraction.text.quoting import LONGEST_QUOTATION

# Shorter words, such as a heading 查询, stand in many passages that have nothing to do with them.
SHORTEST_TRACEABLE = 12
# Out of 100. Below it, a reworded requirement no longer says what was quoted.
LEAST_LIKENESS = 75


class Spot(NamedTuple):
    """A passage of a document's latest version."""

    passage_id: int
    text: str
    headings: list[str]


class LatestPassages:
    """Finds where the words of a piece of evidence stand in the documents as they are now."""

    def __init__(self, project: Project) -> None:
        self.by_requirement: dict[int | None, Spot] = {}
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

    def find(self, evidence: Evidence) -> tuple[Spot, str] | None:
        """The passage, and the words in it that stand for the quotation."""
        if spot := self.successor_of(evidence.passage):
            if evidence.passage and spot.text == evidence.passage.text:
                return spot, evidence.text
            if words := reworded_quotation(evidence, spot.text):
                return spot, words
        if len(same := self.by_text.get(evidence.text, [])) == 1:
            return same[0], evidence.text
        if len(evidence.text) >= SHORTEST_TRACEABLE:
            for text, spots in self.by_text.items():
                if evidence.text in text:
                    return spots[0], evidence.text
        return None

    def successor_of(self, old: StoredPassage | None) -> Spot | None:
        """The same passage in the latest version, which after an undo is an earlier one."""
        if old is None:
            return None
        if row := old.requirement:
            for row_id in (row.pk, row.previous_id):
                if spot := self.by_requirement.get(row_id):
                    return spot
        same = self.by_text.get(old.text, [])
        return next((spot for spot in same if spot.headings == old.headings), None)


def reworded_quotation(evidence: Evidence, text: str) -> str:
    """The words of the text that the quotation has become, or none."""
    was_whole = evidence.passage and evidence.passage.text == evidence.text
    is_short = len(text) <= LONGEST_QUOTATION
    if evidence.text in text and not (was_whole and is_short):
        return evidence.text
    match = fuzz.partial_ratio_alignment(evidence.text, text, score_cutoff=LEAST_LIKENESS)
    if match is None:
        return ""
    return text if was_whole and is_short else text[match.dest_start : match.dest_end]


def follow_documents(run: Run) -> None:
    """Moves the evidence, and then updates every function's support."""
    project = project_of(run)
    evidence = Evidence.objects.filter(function__project=project)
    behind = evidence.exclude(passage__version__in=latest_versions(project))
    moves = []
    if stranded := list(behind.select_related("passage__requirement")):
        latest = LatestPassages(project)
        for each in stranded:
            if found := latest.find(each):
                spot, words = found
                start = spot.text.find(words)
                moves.append((each.pk, [spot.passage_id, words, start if start >= 0 else None]))

    def move(some: Sequence[tuple[int, list[Any]]]) -> None:
        update_columns(Evidence, ["passage_id", "text", "start"], dict(some))

    in_batches(run, moves, move)
    ids = list(project.functions.values_list("pk", flat=True))
    in_batches(run, ids, lambda some: update_support(project, some))
