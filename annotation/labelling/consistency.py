"""Finished labels that deserve a second look."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.documents.labels.store import Labels, read_labels
from annotation.documents.models import Requirement, State
from annotation.labelling.suggested import suggestions_of
from annotation.projects.access import require_role
from annotation.projects.models import Project, Role
from extraction.records import Span
from extraction.text import NameMatcher, name_key

SURE = 0.9


@dataclass(frozen=True)
class UnevenName:
    name: str
    labelled: int
    unlabelled: int
    example: Requirement
    example_spans: list[Span]


@dataclass(frozen=True)
class Doubt:
    requirement: Requirement
    spans: tuple[Span, ...]
    unseen: list[str]
    instead: list[str]


def finished_rows(expert: User, project: Project) -> list[tuple[Requirement, Labels]]:
    require_role(expert, project, Role.EXPERT)
    finished = []
    for rows in batches(
        project.requirements.current().filter(state=State.DONE).select_related("suggestions")
    ):
        labels = read_labels(rows)
        finished += [(row, labels[row.pk]) for row in rows]
    return finished


def uneven_names(finished: list[tuple[Requirement, Labels]]) -> list[UnevenName]:
    """Names that are labelled here and not there.

    Those that are nearly always labelled come first.
    """
    written = [span.of(row.text) for row, labels in finished for span in labels.spans]
    names, labelled = {name_key(name): name for name in written}, Counter(map(name_key, written))
    matcher, gaps = NameMatcher(names.values()), defaultdict(list)
    for row, labels in finished:
        for span in matcher.find(row.text):
            if span.is_clear_of(labels.spans) and span not in labels.dismissed:
                gaps[name_key(span.of(row.text))].append((row, span))
    uneven = [
        UnevenName(names[key], labelled[key], len(found), found[0][0], [found[0][1]])
        for key, found in gaps.items()
        if key in names
    ]
    return sorted(uneven, key=lambda name: (name.unlabelled / name.labelled, name.name))


def doubted_labels(finished: list[tuple[Requirement, Labels]]) -> list[Doubt]:
    """Rows where the model is sure of another span, or a model trained on the team's labels sees
    nothing at all.
    """
    doubts = []
    for row, labels in finished:
        suggested = suggestions_of(row)
        known = {*labels.spans, *labels.dismissed}
        instead = [
            each.span for each in suggested if each.confidence >= SURE and each.span not in known
        ]
        is_trained = hasattr(row, "suggestions") and row.suggestions.version_id is not None
        unseen = [
            span
            for span in labels.spans
            if is_trained and span.is_clear_of(each.span for each in suggested)
        ]
        if instead or unseen:
            doubts.append(
                Doubt(
                    row,
                    labels.spans,
                    *([span.of(row.text) for span in each] for each in (unseen, instead)),
                )
            )
    return sorted(doubts, key=lambda doubt: not doubt.instead)
