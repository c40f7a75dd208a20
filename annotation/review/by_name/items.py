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
    """Each has its `confidence`, the number of rows that mention it, and its file's own name."""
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


def name_pairs(names: QuerySet[Name]) -> list[NamePair]:
    """Every name stands on one line. A listed name is beside its file's own, if that is another."""
    by_id = {name.pk: name for name in names}
    beside: dict[int, Name] = {}
    for name in by_id.values():
        own = by_id.get(name.own_name_id or 0)
        if own is None or own.is_listed or name.role != NameRole.ALIAS:
            continue
        if name.is_listed and not is_suggested(name):
            beside.setdefault(own.pk, name)
    paired = set(beside.values())
    lines = [pair_of(name, beside.get(name.pk)) for name in by_id.values() if name not in paired]
    return sorted(lines, key=lambda line: PairGroup.values.index(line.group))


def is_suggested(name: Name) -> bool:
    is_drafted = name.file and name.role == NameRole.NAME and name.file.drafted_name == name.text
    return name.confidence is not None or bool(is_drafted)


def pair_of(name: Name, listed: Name | None) -> NamePair:
    if listed:
        return NamePair(PairGroup.NEAR, name, listed)
    if name.is_listed:
        return (
            NamePair(PairGroup.BOTH, name, name)
            if is_suggested(name)
            else NamePair(PairGroup.DEVELOPER, None, name)
        )
    return NamePair(PairGroup.MODEL if is_suggested(name) else PairGroup.EXPERT, name)
