"""Sets aside the verdict on a name that no requirement supports, and gives it back if one does.

So undoing whatever took the support away also restores the verdict, with its author. Callers hold
the project's lock.
"""

from collections.abc import Iterable

from django.db.models import Q

from annotation.batches import update_column
from annotation.projects.models import Project
from annotation.review.judging import is_supported, release_dependants
from annotation.review.models import NO_VERDICT, ReviewItem, Verdict

VERDICT_FIELDS = ["verdict", "reason", "target_id", "judged_by_id", "judged_at"]


def lapse_unsupported(project: Project, items: Iterable[ReviewItem]) -> None:
    """A DF that no requirement names any more must not be paid for on an old verdict."""
    confirmed = [item for item in items if item.verdict == Verdict.CONFIRMED]
    unsupported = [item for item in confirmed if not is_supported(item)]
    if not unsupported:
        return
    ids = [item.pk for item in unsupported]
    families = ReviewItem.with_shelved.filter(Q(pk__in=ids) | Q(target__in=ids))
    verdicts = {}
    for said in families.values("pk", *VERDICT_FIELDS):
        judged_at = said["judged_at"] and said["judged_at"].isoformat()
        verdicts[said["pk"]] = {name: said[name] for name in VERDICT_FIELDS}
        verdicts[said["pk"]]["judged_at"] = judged_at
    update_column(ReviewItem, "lapsed", verdicts)
    release_dependants(project, unsupported)
    project.items.filter(pk__in=ids).update(**NO_VERDICT)


def revive_supported(project: Project, items: Iterable[ReviewItem]) -> None:
    """Confirms again those whose confirmation lapsed, and restores what pointed at them."""
    everything = ReviewItem.with_shelved.filter(project=project)
    for item in items:
        if item.lapsed and item.lapsed["verdict"] == Verdict.CONFIRMED and is_supported(item):
            for each in (item, *everything.filter(lapsed__target_id=item.pk)):
                assert each.lapsed
                everything.filter(pk=each.pk).update(lapsed=None, **each.lapsed)
