"""Finds the requirements that mention a name."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, Window
from django.db.models.functions import DenseRank

from annotation.documents.models import Requirement
from annotation.review.models import Mention, Name
from extraction.records import Span


@dataclass(frozen=True)
class MentioningRow:
    """A requirement, with the places in it that have one name."""

    requirement: Requirement
    spans: list[Span]


def passages_of(
    names: Sequence[Name], at_most: int, *, with_blind: bool = False
) -> dict[int, list[MentioningRow]]:
    """The first few requirements that mention each name, by default not those labelled blind."""
    rank = Window(DenseRank(), partition_by=F("name"), order_by="requirement__position")
    in_sight = Mention.objects.filter(name__in=names)
    if not with_blind:
        in_sight = in_sight.filter(requirement__is_double=False)
    mentions = in_sight.annotate(rank=rank).filter(rank__lte=at_most)
    passages: dict[int, dict[int, MentioningRow]] = defaultdict(dict)
    for each in mentions.select_related("requirement").order_by("rank"):
        found = passages[each.name_id]
        passage = found.setdefault(each.requirement_id, MentioningRow(each.requirement, []))
        if each.span not in passage.spans:
            passage.spans.append(each.span)
    return defaultdict(list, {pk: list(found.values()) for pk, found in passages.items()})
