"""Makes the item for a name, and looks for that name in the text."""

from collections.abc import Collection, Iterable, Mapping

from django.utils.translation import gettext as _

from annotation.batches import batches, insert_rows
from annotation.documents.models import RequirementQuerySet
from annotation.documents.names import find_spans
from annotation.errors import Refused
from annotation.projects.jobs.batching import do_or_enqueue
from annotation.projects.models import Project
from annotation.projects.requests import request_usage
from annotation.review.models import Evidence, ReviewItem, SearchReason
from extraction.records import MAX_NAME_LENGTH, Span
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
    """Stores where these rows hold the names. To search a whole project, use `request_search`."""
    if items:
        found = find_spans(rows, [item.name for item in items])
        store_matches(found, {item.key: item.pk for item in items})


def store_matches(found: Mapping[int, Mapping[Span, str]], item_ids: Mapping[str, int]) -> None:
    matches = []
    for row_id, keys in found.items():
        for span, key in keys.items():
            if key in item_ids:
                matches.append((item_ids[key], row_id, span.start, span.end, False))
    insert_rows(Evidence, ["item", "requirement", "start", "end", "is_labelled"], matches)


def request_search(project: Project) -> None:
    """Has the whole text searched for the items whose `search_due` is set."""
    do_or_enqueue("search", project.pk, project=project)


def mark_given(project: Project, names: Iterable[str], **marks: bool) -> dict[str, ReviewItem]:
    """Items for names that a person gives. Those with no evidence yet are due to be looked for."""
    items = items_named(project, names)
    chosen = ReviewItem.with_shelved.filter(pk__in=[item.pk for item in items.values()])
    unseen = chosen.filter(evidence=None, is_searched=False, is_shelved=False)
    unseen.update(is_searched=True, search_due=SearchReason.GIVEN)
    if marks:
        chosen.update(**marks)
    return items


def propose_one(project: Project, name: str, **marks: bool) -> ReviewItem:
    """The item for a name that someone is about to decide on or to judge."""
    (item,) = mark_given(project, [name], **marks).values()
    if item.is_shelved:
        message = _("Only passages that are out of scope name “%(name)s”. Put one in scope first.")
        raise Refused(message % {"name": item.name})
    request_search(project)
    request_usage(project)
    return item
