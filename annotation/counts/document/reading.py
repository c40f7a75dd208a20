"""Reads one part of a document. The page loads the parts as they come into view."""

from collections import Counter
from collections.abc import Sequence

from annotation.counts.document.coverage import with_coverage
from annotation.counts.document.passages import RestingFunction, ShownPassage
from annotation.counts.document.viewer import Viewer
from annotation.counts.questions.models import QuestionOutcome
from annotation.counts.questions.raising import questions_in
from annotation.documents.models import Import
from annotation.documents.passages.display import outline_of
from annotation.documents.passages.queries import earlier_versions
from annotation.labelling.queries import as_rows
from annotation.projects.comments.services import list_comments

PASSAGES_PER_PART = 50


def read_part(viewer: Viewer, version: Import, number: int) -> list[ShownPassage]:
    """Reads the passages of a part. That costs the same anywhere, in a document of any length."""
    first = number * PASSAGES_PER_PART
    reach = (first, first + PASSAGES_PER_PART - 1)
    stored = version.passages.filter(index__range=reach).select_related("requirement__suggestions")
    by_index = {}
    for passage in with_coverage(viewer, stored):
        by_index[passage.index] = ShownPassage(passage, passage.coverage)
    passages = list(by_index.values())

    for scoped in outline_of(version, version.sections.filter(first__range=reach)):
        by_index[scoped.section.first].sections.append(scoped)
    _add_labels_and_comments(viewer, version, passages)
    _add_resting_functions(viewer, passages)
    if viewer.sees_count:
        with_blind = viewer.sees_blind_rows
        for question in questions_in(viewer.project, version, with_blind=with_blind, reach=reach):
            if question.outcome != QuestionOutcome.DISMISSED:
                by_index[question.index].questions.append(question)
    return passages


def _add_labels_and_comments(
    viewer: Viewer, version: Import, passages: Sequence[ShownPassage]
) -> None:
    by_requirement = {}
    for shown in passages:
        requirement = shown.passage.requirement
        # Labels are offsets into the requirement's text, so the passage must show that text.
        if requirement and requirement.is_current and shown.passage.own_text is None:
            by_requirement[requirement] = shown
    comments = list_comments(viewer.user, viewer.project).filter(requirement__in=by_requirement)
    comment_counts = Counter(comments.values_list("requirement", flat=True))
    is_revised = earlier_versions(version).exists()
    for row in as_rows(viewer.user, viewer.project, list(by_requirement)):
        shown = by_requirement[row.requirement]
        shown.row = row
        shown.comments = comment_counts[row.requirement.pk]
        shown.is_new = is_revised and row.requirement.added_by_id == version.pk


def _add_resting_functions(viewer: Viewer, passages: Sequence[ShownPassage]) -> None:
    """Lists beside each passage the counted transactions, the counted files, and then the rest."""
    ids = [shown.passage.pk for shown in passages]
    by_passage: dict[int | None, dict[int, RestingFunction]] = {pk: {} for pk in ids}
    for evidence in viewer.evidence.filter(passage__in=ids).select_related("function"):
        by_function = by_passage[evidence.passage_id]
        resting = by_function.setdefault(evidence.function_id, RestingFunction(evidence.function))
        resting.evidence.append(evidence)

    for shown in passages:
        for resting in by_passage[shown.passage.pk].values():
            if shown.has_room_for(resting.function):
                shown.functions.append(resting)
        shown.functions.sort(key=_margin_order)


def _margin_order(resting: RestingFunction) -> tuple[bool, bool]:
    return not resting.function.is_counted, resting.function.is_file
