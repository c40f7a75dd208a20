"""Moves evidence to the documents' latest versions."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz import fuzz

from annotation.batches import update_columns
from annotation.documents.models import StoredPassage
from annotation.documents.passages.queries import latest_passages, latest_versions
from annotation.jobs.running import Run
from annotation.projects.jobs.batching import in_batches, project_of
from annotation.projects.models import Project
from annotation.review.functions.models import Evidence
from annotation.review.functions.support import EvidencePlace, update_support
from extraction.text.quoting import LONGEST_QUOTATION

# Shorter words, such as a heading 查询, stand in many passages that have nothing to do with them.
SHORTEST_TRACEABLE = 12
# Out of 100. Below it, a reworded requirement no longer says what was quoted.
LEAST_LIKENESS = 75


class LatestPassage(NamedTuple):
    """A passage of a document's latest version."""

    passage_id: int
    text: str
    headings: list[str]

    def place_of(self, words: str) -> EvidencePlace:
        return EvidencePlace.find(words, self.passage_id, self.text)


class EvidenceTracer:
    """Finds where the words of a piece of evidence stand in the documents as they are now."""

    def __init__(self, project: Project) -> None:
        # A passage is under the id of its requirement, and that of the one which this replaced.
        self.by_requirement: dict[int | None, LatestPassage] = {}
        self.by_text: dict[str, list[LatestPassage]] = defaultdict(list)
        columns = latest_passages(project).values_list(
            "pk",
            "own_text",
            "headings",
            "requirement",
            "requirement__previous",
            "requirement__text",
        )
        for pk, own_text, headings, row_id, previous_id, row_text in columns:
            passage = LatestPassage(pk, row_text if own_text is None else own_text, headings)
            self.by_text[passage.text].append(passage)
            for known_as in filter(None, (row_id, previous_id)):
                self.by_requirement[known_as] = passage

    def trace(self, evidence: Evidence) -> EvidencePlace | None:
        """Looks in the successor of its passage, and then anywhere. None if the words are gone."""
        old = evidence.passage
        successor = self.successor_of(old) if old else None
        if old and successor:
            if successor.text == old.text:
                return successor.place_of(evidence.text)
            if words := reworded_quotation(evidence, successor.text):
                return successor.place_of(words)
        same = self.by_text.get(evidence.text, [])
        if len(same) == 1:
            return same[0].place_of(evidence.text)
        if len(evidence.text) >= SHORTEST_TRACEABLE:
            for text, passages in self.by_text.items():
                if evidence.text in text:
                    return passages[0].place_of(evidence.text)
        return None

    def successor_of(self, old: StoredPassage) -> LatestPassage | None:
        """The same passage in the latest version, which after an undo is an earlier one."""
        if row := old.requirement:
            for row_id in (row.pk, row.previous_id):
                if row_id in self.by_requirement:
                    return self.by_requirement[row_id]
        for passage in self.by_text.get(old.text, []):
            if passage.headings == old.headings:
                return passage
        return None


def reworded_quotation(evidence: Evidence, text: str) -> str:
    """The words of the text that the quotation has become, or none."""
    was_whole = evidence.passage and evidence.passage.text == evidence.text
    stays_whole = was_whole and len(text) <= LONGEST_QUOTATION
    if evidence.text in text and not stays_whole:
        return evidence.text
    match = fuzz.partial_ratio_alignment(evidence.text, text, score_cutoff=LEAST_LIKENESS)
    if match is None:
        return ""
    return text if stays_whole else text[match.dest_start : match.dest_end]


def follow_documents(run: Run) -> None:
    """Moves the evidence, and then updates every function's support."""
    project = project_of(run)

    def move(some: Sequence[tuple[int, EvidencePlace]]) -> None:
        update_columns(Evidence, EvidencePlace._fields, dict(some))

    in_batches(run, list(new_places(project).items()), move)
    ids = list(project.functions.values_list("pk", flat=True))
    in_batches(run, ids, lambda some: update_support(project, some))


def new_places(project: Project) -> dict[int, EvidencePlace]:
    """By id: where each piece of evidence from another version stands in the latest."""
    cited = Evidence.objects.filter(function__project=project)
    outdated = cited.exclude(passage__version__in=latest_versions(project))
    stranded = list(outdated.select_related("passage__requirement"))
    if not stranded:
        return {}
    tracer = EvidenceTracer(project)
    places = {}
    for evidence in stranded:
        if place := tracer.trace(evidence):
            places[evidence.pk] = place
    return places
