"""Sets aside the names that only passages out of scope hold, with all that was said of them.

`project.items` leaves shelved items out, so they reach no page, count or score. Callers hold the
project's lock.
"""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from annotation.batches import batches
from annotation.documents.models import RequirementQuerySet
from annotation.documents.names import find_names
from annotation.projects.models import Project
from annotation.review.judging import is_supported
from annotation.review.models import (
    FROM_SEARCH,
    Evidence,
    ReviewItem,
    SearchReason,
    ShelvedEvidence,
    Verdict,
)
from annotation.review.naming import request_search, search_for
from extraction.text import name_key

Family = list[ReviewItem]
"""An item, then those that were merged into it, corrected to it or rejected as its parts."""


def shelve_evidence(project: Project, row_ids: Collection[int]) -> None:
    """Moves the evidence of rows that have left the scope to the shelf."""
    if not row_ids:
        return
    evidence = Evidence.objects.filter(requirement__in=row_ids)
    places = evidence.values("item_id", "requirement_id", "start", "end", "usage")
    shelved = ShelvedEvidence.objects.bulk_create(ShelvedEvidence(**place) for place in places)
    evidence.delete()
    update_shelf(project, {each.item_id for each in shelved})


def drop_shelved_evidence(rows: RequirementQuerySet) -> set[int]:
    """Clears the shelf of rows that are in scope again, or retired. Returns their items."""
    shelved = ShelvedEvidence.objects.filter(requirement__in=rows.filter(is_out_of_scope=False))
    item_ids = set(shelved.values_list("item", flat=True))
    shelved.delete()
    return item_ids


def shelve_if_named(project: Project, items: Collection[ReviewItem]) -> None:
    """Shelves those of the items that text out of scope holds, as a reworded row's may."""
    by_key = {item.key: item for item in items}
    if not by_key:
        return
    rows = project.requirements.filter(is_out_of_scope=True)
    found = []
    for row, spans in find_names(rows, [item.name for item in items]):
        for span in spans:
            if item := by_key.get(name_key(span.of(row.text))):
                found.append(ShelvedEvidence(item=item, requirement=row, **span._asdict()))
    ShelvedEvidence.objects.bulk_create(found)
    update_shelf(project, {each.item_id for each in found})


def update_shelf(
    project: Project, item_ids: Collection[int], *, among: RequirementQuerySet | None = None
) -> None:
    """Shelves these items and their families, or brings them back, as their evidence now stands.

    A confirmed name stays if unfinished text in scope holds it. The search job finds that out, and
    calls again with the rows to look `among`.
    """
    is_search_due = False
    for batch in batches(item_ids):
        families = families_of(project, batch)
        members = [item for family in families for item in family]
        # Matches that only stood in for shelved evidence are looked for afresh.
        stand_ins = [item.pk for item in members if not item.is_searched]
        Evidence.objects.filter(FROM_SEARCH, item__in=stand_ins).delete()

        evidenced = ids_with(Evidence, members)
        named_out_of_scope = ids_with(ShelvedEvidence, members)
        shelved = named_out_of_scope - evidenced
        away = []
        for family in families:
            ids = {item.pk for item in family}
            # What the others point at must be there as long as any of them is.
            shelved.discard(family[0].pk)
            if ids & named_out_of_scope and not ids & evidenced:
                away.append(family)
        if among is not None:
            away = without_text_in(among, away)
        elif heads := unsearched_heads(away):
            due = ReviewItem.with_shelved.filter(pk__in=[item.pk for item in heads])
            due.update(search_due=SearchReason.SHELVED)
            is_search_due = True
        for family in away:
            shelved.update(item.pk for item in family)

        items = ReviewItem.with_shelved.filter(pk__in=[item.pk for item in members])
        items.filter(pk__in=shelved).update(is_shelved=True)
        items.exclude(pk__in=shelved).update(is_shelved=False)
    if is_search_due:
        request_search(project)


def families_of(project: Project, item_ids: Collection[int]) -> list[Family]:
    items = ReviewItem.with_shelved.filter(project=project)
    chosen = items.filter(pk__in=item_ids).values_list("pk", "target")
    heads = {target or pk for pk, target in chosen}
    families = defaultdict(list)
    for item in items.filter(Q(pk__in=heads) | Q(target__in=heads)):
        if item.target_id:
            families[item.target_id].append(item)
        else:
            families[item.pk].insert(0, item)
    return list(families.values())


def ids_with(model: type[Evidence | ShelvedEvidence], items: Collection[ReviewItem]) -> set[int]:
    has_any = Exists(model._default_manager.filter(item=OuterRef("pk")))
    found = ReviewItem.with_shelved.filter(has_any, pk__in=[item.pk for item in items])
    return set(found.values_list("pk", flat=True))


def unsearched_heads(families: list[Family]) -> list[ReviewItem]:
    confirmed = [family[0] for family in families if family[0].verdict == Verdict.CONFIRMED]
    return [item for item in confirmed if not item.is_searched]


def without_text_in(rows: RequirementQuerySet, families: list[Family]) -> list[Family]:
    """Leaves out each confirmed name that one of the rows holds, marked or not."""
    unsearched = unsearched_heads(families)
    search_for(unsearched, rows)
    matched = ids_with(Evidence, unsearched)
    supported = {item.pk for item in unsearched if item.pk in matched and is_supported(item)}
    Evidence.objects.filter(item__in=matched - supported).delete()
    return [family for family in families if family[0].pk not in supported]
