from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, F, Max, Q, QuerySet, Window
from django.db.models.functions import DenseRank
from django.http import Http404

from annotation.accounts.models import User
from annotation.documents.models import Requirement
from annotation.projects.access import roles_of
from annotation.projects.models import Project, Role
from annotation.projects.sight import require_sight
from annotation.review.models import Evidence, ReviewItem, only_in_blind_rows
from extraction.records import Span


@dataclass(frozen=True)
class Passage:
    """A requirement, with the places in it that name one item."""

    requirement: Requirement
    spans: list[Span]


def chosen_items(project: Project, ids: Sequence[int]) -> list[ReviewItem]:
    items = list(project.items.filter(pk__in=ids))
    if len(items) < len(set(ids)):
        raise Http404
    return items


def sees_blind_rows(user: User, project: Project) -> bool:
    """Experts must not learn what the model suggests in a row that they may yet label blind."""
    return not project.double_share or Role.EXPERT not in roles_of(user, project)


def list_items(user: User, project: Project) -> QuerySet[ReviewItem]:
    require_sight(user, project)
    items = project.items.all()
    in_sight = Q()
    if not sees_blind_rows(user, project):
        items = items.exclude(only_in_blind_rows())
        in_sight = Q(evidence__requirement__is_double=False)
    return (
        items.annotate(  # type: ignore[no-redef]
            confidence=Max("evidence__confidence", filter=in_sight),
            mentions=Count("evidence__requirement", distinct=True, filter=in_sight),
        )
        .prefetch_related("target", "renamed_to", "judged_by", "decided_by")
        .order_by("key")
    )


def passages_of(
    items: Sequence[ReviewItem], at_most: int, *, with_blind: bool = False
) -> dict[int, list[Passage]]:
    """The first few requirements that name each item, by default not those labelled blind."""
    rank = Window(DenseRank(), partition_by=F("item"), order_by="requirement__position")
    in_sight = Evidence.objects.filter(item__in=items)
    if not with_blind:
        in_sight = in_sight.filter(requirement__is_double=False)
    evidence = in_sight.annotate(rank=rank).filter(rank__lte=at_most)
    passages: dict[int, dict[int, Passage]] = defaultdict(dict)
    for each in evidence.defer("usage").select_related("requirement").order_by("rank"):
        passages[each.item_id].setdefault(
            each.requirement_id, Passage(each.requirement, [])
        ).spans.append(each.span)
    return defaultdict(list, {item_id: list(found.values()) for item_id, found in passages.items()})
