"""Makes the item for a name, and looks for that name in the text."""

from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _

from annotation.batches import batches
from annotation.documents.models import RequirementQuerySet
from annotation.documents.names import find_names
from annotation.errors import Refused
from annotation.projects.models import Project
from annotation.projects.requests import request_usage
from annotation.review.models import Evidence, ReviewItem
from extraction.records import MAX_NAME_LENGTH
from extraction.text import name_key


def items_named(project: Project, names: Iterable[str]) -> dict[str, ReviewItem]:
    """The item for each name, by key; made if the project has none."""
    wanted = {name_key(name): " ".join(name.split()) for name in reversed(dict.fromkeys(names))}
    if "" in wanted or any(len(name) > MAX_NAME_LENGTH for name in wanted.values()):
        raise Refused(_("A name must have 1 to %(limit)s characters.") % {"limit": MAX_NAME_LENGTH})
    known = ReviewItem.with_shelved.filter(project=project)
    items = {item.key: item for keys in batches(wanted) for item in known.filter(key__in=keys)}
    new = [
        ReviewItem(project=project, name=name, key=key)
        for key, name in wanted.items()
        if key not in items
    ]
    return items | {item.key: item for item in ReviewItem.objects.bulk_create(new)}


def search_for(items: Collection[ReviewItem], rows: RequirementQuerySet) -> None:
    by_key = {item.key: item for item in items}
    if not by_key:
        return
    found = (
        Evidence(item=by_key[key], requirement=row, start=span.start, end=span.end)
        for row, spans in find_names(rows, [item.name for item in items])
        for span in spans
        if (key := name_key(span.of(row.text))) in by_key
    )
    for batch in batches(found):
        Evidence.objects.bulk_create(batch)


def propose(project: Project, names: Iterable[str], **marks: bool) -> dict[str, ReviewItem]:
    """Items for names that a person gives.

    Those with no evidence yet are looked for in the text.
    """
    items = items_named(project, names)
    unseen: list[ReviewItem] = []
    for batch in batches(items.values()):
        chosen = ReviewItem.with_shelved.filter(pk__in=[item.pk for item in batch])
        bare = list(chosen.filter(evidence=None, is_searched=False, is_shelved=False))
        unseen += bare
        project.items.filter(pk__in=[item.pk for item in bare]).update(is_searched=True)
        if marks:
            chosen.update(**marks)
    search_for(unseen, project.requirements.current())
    request_usage(project)
    return items


def propose_one(project: Project, name: str, **marks: bool) -> ReviewItem:
    """The item for a name that someone is about to decide on or to judge."""
    (item,) = propose(project, [name], **marks).values()
    if item.is_shelved:
        message = _("Only passages that are out of scope name “%(name)s”. Put one in scope first.")
        raise Refused(message % {"name": item.name})
    return item
