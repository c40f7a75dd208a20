"""The names of data that the developers gave: alone, and once they had seen the suggestions."""

from collections import defaultdict
from collections.abc import Mapping

from annotation.projects.models import Project
from annotation.review.functions.models import Decision
from annotation.review.models import NAMES_DATA, Name
from annotation.scores.tallies import ScoredSide
from extraction.text import name_key

GivenNames = dict[int | None, set[Name]]
"""Names by the id of the requirement that they were given for, or by `WHOLE_PROJECT`."""
WHOLE_PROJECT = None


def developers_lists(project: Project, by_key: Mapping[str, Name]) -> dict[ScoredSide, GivenNames]:
    """Gives the names of each of the developers' sides that can be scored."""
    alone: GivenNames = defaultdict(set)
    together: GivenNames = defaultdict(set)
    entries = project.entries.filter(NAMES_DATA).exclude(handover=None)
    for text, row_id, is_blind in entries.values_list("name", "requirement", "handover__is_blind"):
        name = by_key.get(name_key(text))
        if name is None:
            continue  # It is out of scope, or was withdrawn before anyone judged it.
        if is_blind:
            alone[row_id].add(name)
        if is_claimed(name):
            together[row_id].add(name)

    # What they accepted is theirs wherever it is mentioned, and not only where they listed it.
    listed = set().union(*together.values())
    for name in by_key.values():
        if is_claimed(name) and (is_accepted(name) or name not in listed):
            together[WHOLE_PROJECT].add(name)

    lists = {}
    if alone:
        lists[ScoredSide.ALONE] = alone
    if project.functions.files().filter(decision__gt="").exists():
        lists[ScoredSide.TOGETHER] = together
    return lists


def is_claimed(name: Name) -> bool:
    """Says whether the developers stand by this name, having seen the suggestions."""
    function = name.came_from or name.file
    if function is None:
        return name.is_listed
    is_own_name = name.key == function.key
    if function.decision == Decision.RENAMED:
        is_new_name = name.key == name_key(function.decided_name)
        return is_new_name or (name.is_listed and not is_own_name)
    if function.decision == Decision.ACCEPTED:
        return is_own_name or name.is_listed
    return name.is_listed and not function.decision


def is_accepted(name: Name) -> bool:
    function = name.came_from or name.file
    return function is not None and function.decision == Decision.ACCEPTED
