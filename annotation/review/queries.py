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
    by_name: dict[int, list[MentioningRow]] = defaultdict(list)
    for mention in mentions.select_related("requirement").order_by("rank", "requirement"):
        rows = by_name[mention.name_id]
        if not rows or rows[-1].requirement != mention.requirement:
            rows.append(MentioningRow(mention.requirement, []))
        if mention.span not in rows[-1].spans:
            rows[-1].spans.append(mention.span)
    return by_name
