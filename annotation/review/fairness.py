"""Keeps scores fair: a row's suggestions are fixed once a name in it is judged or decided on."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from annotation.batches import batches
from annotation.documents.labels.models import Annotation
from annotation.documents.models import Requirement
from annotation.review.models import Mention, Name

NAME_IS_JUDGED = Q(is_placed=True) | Q(file__verdict__gt="") | Q(file__decision__gt="")


def follow_judging(file_ids: Collection[int] = (), name_ids: Collection[int] = ()) -> None:
    """Marks the rows that mention these files or names, or unmarks them, as these now stand."""
    ids = set(name_ids)
    for batch in batches(file_ids):
        ids.update(Name.objects.filter(file__in=batch).values_list("pk", flat=True))
    for batch in batches(ids):
        names = Name.objects.filter(pk__in=batch)
        judged = set(names.filter(NAME_IS_JUDGED).values_list("pk", flat=True))
        mark_judged(judged)
        unmark_judged(set(batch) - judged)


def mark_judged(name_ids: Collection[int]) -> None:
    """Fixes the suggestions that are scored in the rows that mention these names."""
    if name_ids:
        named = Mention.objects.filter(name__in=name_ids).values("requirement")
        Requirement.objects.filter(pk__in=named, is_touched=False).update(is_touched=True)


def unmark_judged(name_ids: Collection[int]) -> None:
    """Frees those of their rows that nobody has labelled or judged otherwise."""
    if not name_ids:
        return
    judged = Name.objects.filter(NAME_IS_JUDGED, mentions__requirement=OuterRef("pk"))
    labelled = Annotation.objects.filter(requirement=OuterRef("pk"))
    named = Mention.objects.filter(name__in=name_ids).values("requirement")
    rows = Requirement.objects.filter(~Exists(judged), ~Exists(labelled), pk__in=named)
    rows.filter(is_touched=True).exclude(previous__is_touched=True).update(is_touched=False)
