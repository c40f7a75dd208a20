"""A name, with what has been said of the function that it stands for."""

from dataclasses import dataclass

from django.db import models
from django.db.models import Case, Count, Exists, Max, OuterRef, Q, QuerySet, Subquery, When

from annotation.accounts.models import User
from annotation.projects.models import Project
from annotation.projects.sight import require_sight
from annotation.review.functions.models import Function, Support
from annotation.review.functions.queries import sees_blind_rows
from annotation.review.models import Mention, Name, NameRole


def visible_names(user: User, project: Project) -> QuerySet[Name]:
    """The names that the user may see, with the model's `confidence` in each.

    Each also has `mentioned_in`, a number of rows, and the ids of its file's own and decided names.
    """
    require_sight(user, project)
    names = project.names.exclude(file__support=Support.OUT_OF_SCOPE)
    in_sight = Q()
    if not sees_blind_rows(user, project):
        names = names.exclude(named_only_in_blind_rows())
        in_sight = Q(mentions__requirement__is_double=False)
    own_names = Name.objects.filter(file=OuterRef("file"), role=NameRole.NAME)
    decided = project.names.filter(text=OuterRef("file__decided_name"))
    names = names.annotate(  # type: ignore[no-redef]
        confidence=Max("mentions__confidence", filter=in_sight),
        mentioned_in=Count("mentions__requirement", distinct=True, filter=in_sight),
        own_name_id=Subquery(own_names.values("pk")[:1]),
        # No index has the text, so it is looked for only where a developer renamed the file.
        decided_name_id=Case(
            When(file__decided_name__gt="", then=Subquery(decided.values("pk")[:1]))
        ),
    )
    people = [
        "file__judged_by",
        "file__decided_by",
        "came_from__judged_by",
        "came_from__decided_by",
    ]
    # On SQLite, `prefetch_related` fails once a foreign key has about 1,000 values.
    return names.select_related(*people).order_by("key")


def named_only_in_blind_rows() -> Q:
    """Names that no person has put forward, and that stand only in blind rows."""
    mentions = Mention.objects.filter(name=OuterRef("pk"))
    in_sight = mentions.filter(requirement__is_double=False)
    is_unjudged = Q(file=None) | Q(file__verdict="")
    return Q(Exists(mentions), ~Exists(in_sight), is_unjudged, is_listed=False, is_placed=False)


def function_of(name: Name) -> Function | None:
    """The row that holds what people said of this name: a merged one, or its file."""
    return name.came_from or name.file


class PairGroup(models.TextChoices):
    """Who put the names of a pair forward. The board lists the groups in this order."""

    NEAR = "near"
    BOTH = "both"
    MODEL = "model"
    DEVELOPER = "developer"
    EXPERT = "expert"


@dataclass(frozen=True)
class NamePair:
    """The model's name for a file beside the developers'."""

    group: PairGroup
    left: Name | None = None
    right: Name | None = None


def board_pairs(names: QuerySet[Name]) -> list[NamePair]:
    """Puts every name in one pair. A listed alias goes beside its file's own name."""
    by_id = {name.pk: name for name in names}
    listed_aliases: dict[int, Name] = {}
    for name in by_id.values():
        own_name = by_id.get(name.own_name_id or 0)
        if own_name is None or own_name.is_listed or name.role != NameRole.ALIAS:
            continue
        if name.is_listed and not is_suggested(name):
            listed_aliases.setdefault(own_name.pk, name)
    paired = set(listed_aliases.values())
    pairs = [
        pair_of(name, listed_aliases.get(name.pk)) for name in by_id.values() if name not in paired
    ]
    return sorted(pairs, key=lambda pair: PairGroup.values.index(pair.group))


def is_suggested(name: Name) -> bool:
    """Whether the model marked the name in the text, or a draft gave it to a file."""
    if name.confidence is not None:
        return True
    if name.file is None or name.role != NameRole.NAME:
        return False
    return name.file.drafted_name == name.text


def pair_of(name: Name, listed_alias: Name | None) -> NamePair:
    if listed_alias:
        return NamePair(PairGroup.NEAR, left=name, right=listed_alias)
    if name.is_listed and is_suggested(name):
        return NamePair(PairGroup.BOTH, left=name, right=name)
    if name.is_listed:
        return NamePair(PairGroup.DEVELOPER, right=name)
    if is_suggested(name):
        return NamePair(PairGroup.MODEL, left=name)
    return NamePair(PairGroup.EXPERT, left=name)
