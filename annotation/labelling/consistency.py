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
class DoubtedRow:
    requirement: Requirement
    spans: tuple[Span, ...]
    unseen: list[str]
    instead: list[str]


def finished_rows(expert: User, project: Project) -> list[tuple[Requirement, Labels]]:
    require_role(expert, project, Role.EXPERT)
    finished = []
    done = project.requirements.current().filter(state=State.DONE)
    for rows in batches(done.select_related("suggestions")):
        labels = read_labels(rows)
        finished += [(row, labels[row.pk]) for row in rows]
    return finished


def uneven_names(finished: list[tuple[Requirement, Labels]]) -> list[UnevenName]:
    """Finds names that are labelled in some rows and not in others.

    Those that are nearly always labelled come first.
    """
    written = []
    for row, labels in finished:
        written += [span.of(row.text) for span in labels.spans]
    names = {name_key(name): name for name in written}
    labelled = Counter(map(name_key, written))
    matcher = NameMatcher(names.values())
    gaps = defaultdict(list)
    for row, labels in finished:
        for span in matcher.find(row.text):
            if span.is_clear_of(labels.spans) and span not in labels.dismissed:
                gaps[name_key(span.of(row.text))].append((row, span))
    uneven = []
    for key, found in gaps.items():
        if key in names:
            example, span = found[0]
            uneven.append(UnevenName(names[key], labelled[key], len(found), example, [span]))
    return sorted(uneven, key=lambda name: (name.unlabelled / name.labelled, name.name))


def doubted_labels(finished: list[tuple[Requirement, Labels]]) -> list[DoubtedRow]:
    """Finds rows where the model is sure of another span, or sees nothing of a label."""
    doubts = []
    for row, labels in finished:
        suggested = suggestions_of(row)
        known = {*labels.spans, *labels.dismissed}
        sure = [each.span for each in suggested if each.confidence >= SURE]
        instead = [span.of(row.text) for span in sure if span not in known]
        unseen = []
        # The starter model has not learned the team's labels, so its silence means little.
        if hasattr(row, "suggestions") and row.suggestions.version_id is not None:
            seen = [each.span for each in suggested]
            unseen = [span.of(row.text) for span in labels.spans if span.is_clear_of(seen)]
        if instead or unseen:
            doubts.append(DoubtedRow(row, labels.spans, unseen, instead))
    return sorted(doubts, key=lambda doubt: not doubt.instead)
