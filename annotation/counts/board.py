"""What the baseline and the checks say of each name on the review board."""

from collections import defaultdict
from collections.abc import Sequence

from annotation.accounts.models import User
from annotation.counts.baselines.services import baseline_for
from annotation.counts.findings import review_list, shown_to
from annotation.projects.models import Project
from annotation.review.alignment import nearest_known
from annotation.review.models import ReviewItem
from extraction.text import name_key


def baseline_names(project: Project) -> dict[str, str]:
    """The name of each DF that the application has, by the keys of all its names."""
    data = (function for function in baseline_for(project) if function.kind.is_data)
    return {name_key(name): function.name for function in data for name in function.names}


def note_baseline(items: Sequence[ReviewItem], known: dict[str, str]) -> None:
    nearest = nearest_known(items, known)
    for item in items:
        item.in_baseline = nearest.get(item.key)


def note_findings(items: Sequence[ReviewItem], user: User, project: Project) -> None:
    """Only a name that a developer listed, and that waits for its verdict, shows any."""
    waiting, flags = (
        [item for item in items if item.is_listed and not item.verdict],
        defaultdict(list),
    )
    for flagged in shown_to(user, project, review_list(project)) if waiting else ():
        flags[flagged.item].append(flagged.finding)
    for item in waiting:
        item.findings = flags[item]
