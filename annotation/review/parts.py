"""What experts and developers say about a name or a transaction."""

from django.utils.translation import gettext as _

from annotation.review.models import Judged, ReviewItem
from annotation.web.revisions import Part, Parts


def verdict_part(name: str, judged: Judged, target: ReviewItem | None = None) -> Part:
    if not judged.verdict:
        return Part(name, None, _("No verdict"))
    said = [judged.get_verdict_display(), judged.get_reason_display(), judged.note]
    if target:
        said.insert(1, f"→ {target.name}")
    value = [judged.verdict, judged.reason, judged.note, target and target.pk]
    return Part(name, value, " · ".join(filter(None, said)))


def decision_part(name: str, judged: Judged, renamed_to: ReviewItem | None = None) -> Part:
    if not judged.decision:
        return Part(name, None, _("No decision"))
    said = judged.get_decision_display()
    if renamed_to:
        said = f"{said} → {renamed_to.name}"
    return Part(name, [judged.decision, renamed_to and renamed_to.pk], said)


def item_parts(item: ReviewItem) -> Parts:
    return {
        f"{item.pk}:verdict": verdict_part(item.name, item, item.target),
        f"{item.pk}:decision": decision_part(item.name, item, item.renamed_to),
    }
