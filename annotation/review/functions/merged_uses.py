"""How uses follow merges.

Every row keeps its own uses, which count for nothing while it is merged. Its target gets copies.
Both ends of a use can be merged, in any order. So a copy stays for as long as some row within its
transaction has a use of its own of some row within its file.
"""

from collections import defaultdict

from django.db.models import Q

from annotation.review.functions.journal import Journal
from annotation.review.functions.merge_notes import MergeLink, ids_within
from annotation.review.functions.models import Function, Use


def use_sides(function: Function) -> tuple[str, str]:
    """The column of a use that holds this function, and the one that holds the other end."""
    return ("file_id", "transaction_id") if function.is_file else ("transaction_id", "file_id")


def hand_over_uses(journal: Journal, source: Function, target: Function) -> None:
    """Gives the target a copy of each use that it lacks, and each write."""
    side, other_side = use_sides(source)
    known = {getattr(use, other_side): use for use in Use.objects.filter(**{side: target.pk})}
    copies = []
    for use in Use.objects.filter(**{side: source.pk}):
        other_end = getattr(use, other_side)
        twin = known.get(other_end)
        if twin is None:
            ends = {side: target.pk, other_side: other_end}
            copies.append(Use(**ends, writes=use.writes, came_from_id=source.pk))
        elif use.writes and not twin.writes:
            journal.update([twin], writes=True, writes_by_merge=True)
    journal.create_all(copies)


def take_back_uses(journal: Journal, link: MergeLink, leaver: Function) -> None:
    """Removes the uses and writes that the host has only from the row that leaves."""
    host = link.host
    side, other_side = use_sides(host)
    own_uses = defaultdict(list)
    for use in Use.objects.filter(**{f"{side}__in": [host, *link.held]}, came_from=None):
        own_uses[getattr(use, other_side)].append(use)

    gone = []
    for use in uses_in_doubt(leaver, host):
        other_end = use.transaction if host.is_file else use.file
        grounds = []
        for pk in ids_within(other_end):
            grounds += own_uses[pk]
        if not grounds:
            gone.append(use)
        elif not any(ground.writes and not ground.writes_by_merge for ground in grounds):
            journal.update([use], writes=False, writes_by_merge=False)
    journal.delete(gone)


def uses_in_doubt(leaver: Function, host: Function) -> list[Use]:
    """Gives the host's uses that a merge made or changed, and that the leaver may have brought."""
    side, other_side = use_sides(host)
    leavers_ends = Use.objects.filter(**{side: leaver.pk}).values(other_side)
    is_by_merge = Q(came_from__isnull=False) | Q(writes_by_merge=True)
    is_leavers = Q(**{f"{other_side}__in": leavers_ends}) | Q(came_from=leaver)
    uses = Use.objects.filter(is_by_merge, is_leavers, **{side: host.pk})
    other_end = "transaction" if host.is_file else "file"
    return list(uses.select_related(other_end).prefetch_related(f"{other_end}__sources"))
