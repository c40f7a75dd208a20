"""What developers do: hand in their own list, then decide on the suggestions."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.activity.models import Action
from annotation.activity.services import record
from annotation.errors import Refused
from annotation.projects.access import begin_work, require_role
from annotation.projects.models import Project, Role
from annotation.review.access import require_sight, sees_suggestions
from annotation.review.evidence import can_be_name, mark_judged, propose
from annotation.review.models import Decision, Handover, ListEntry, ReviewItem
from annotation.review.queries import chosen_items
from extraction.formats import ListedName
from extraction.text import name_key

MAX_LIST_LENGTH = 20_000


def own_entries(developer: User, project: Project) -> QuerySet[ListEntry]:
    require_role(developer, project, Role.DEVELOPER)
    return project.entries.filter(developer=developer).select_related("requirement")


@transaction.atomic
def add_entries(
    *, developer: User, project: Project, names: Sequence[ListedName], requirement_id: int | None = None
) -> None:
    """Adds to the developer's draft. A name goes with `requirement_id`, or with the requirement that it cites."""
    begin_work(developer, project, Role.DEVELOPER)
    rows = project.requirements.current()
    if requirement_id is not None:
        get_object_or_404(rows, pk=requirement_id)
    cites = any(listed.requirement_id for listed in names)
    by_key = {name_key(key): pk for key, pk in rows.exclude(key="").values_list("key", "pk")} if cites else {}
    drafted = own_entries(developer, project).filter(handover=None).values_list("name", "requirement")
    seen: set[tuple[str, int | None]] = {(name_key(name), row_id) for name, row_id in drafted}
    entries = []
    for listed in names:
        if not can_be_name(listed.name):
            raise Refused(_("“%(name)s…” is too long for a name. Give one name a line.") % {"name": listed.name[:30]})
        row_id = requirement_id or by_key.get(name_key(listed.requirement_id))
        if (name_key(listed.name), row_id) not in seen:
            seen.add((name_key(listed.name), row_id))
            entries.append(ListEntry(project=project, developer=developer, name=listed.name, requirement_id=row_id))
    if len(seen) > MAX_LIST_LENGTH:
        raise Refused(_("A list can hold %(limit)s names at most.") % {"limit": MAX_LIST_LENGTH})
    ListEntry.objects.bulk_create(entries)


@transaction.atomic
def remove_entry(*, developer: User, project: Project, entry_id: int) -> None:
    begin_work(developer, project, Role.DEVELOPER)
    entry = get_object_or_404(own_entries(developer, project), pk=entry_id)
    if entry.handover_id:
        raise Refused(_("This name has been handed in. Reject it among the suggestions instead."))
    entry.delete()


@transaction.atomic
def hand_in(*, developer: User, project: Project) -> Handover:
    """The draft may be empty: that is how a developer goes straight to the suggestions."""
    begin_work(developer, project, Role.DEVELOPER)
    handover = project.handovers.create(developer=developer, is_blind=not sees_suggestions(developer, project))
    own_entries(developer, project).filter(handover=None).update(handover=handover)
    propose(project, handover.entries.values_list("name", flat=True), is_listed=True)
    record(Action.HAND_IN, by=developer, project=project)
    return handover


@transaction.atomic
def decide(*, developer: User, project: Project, items: Sequence[int], decision: str, name: str = "") -> None:
    """An empty `decision` takes the last one back. `name` is the new name when renaming."""
    begin_work(developer, project, Role.DEVELOPER)
    require_sight(developer, project)
    chosen = chosen_items(project, items)
    renamed_to = None
    if decision == Decision.RENAMED:
        renamed_to = add_name(developer=developer, project=project, name=name)
        if renamed_to in chosen:
            raise Refused(_("That is the name that it has already."))
    store_decision(developer, project, chosen, decision, renamed_to)


@transaction.atomic
def add_name(*, developer: User, project: Project, name: str) -> ReviewItem:
    begin_work(developer, project, Role.DEVELOPER)
    require_sight(developer, project)
    (item,) = propose(project, [name], is_listed=True).values()
    store_decision(developer, project, [item], Decision.ACCEPTED)
    return item


def store_decision(
    developer: User, project: Project, items: list[ReviewItem], decision: str, renamed_to: ReviewItem | None = None
) -> None:
    project.items.filter(pk__in=[item.pk for item in items]).update(
        decision=decision, renamed_to=renamed_to, decided_by=developer, decided_at=timezone.now()
    )
    mark_judged(items)
    outcome = [str(decision), renamed_to.name] if renamed_to else [str(decision)] if decision else []
    record(Action.DECIDE, by=developer, project=project, subject=", ".join(item.name for item in items), after=outcome)
