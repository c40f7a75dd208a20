"""What developers decide about the suggestions, once they have handed in their list."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.errors import Refused
from annotation.projects.access import begin_work
from annotation.projects.models import Project, Role
from annotation.projects.sight import require_sight
from annotation.review.judging import decision_fields, for_history, mark_judged, unmark_judged
from annotation.review.models import Decision, ReviewItem
from annotation.review.naming import propose_one
from annotation.review.queries import chosen_items


@transaction.atomic
def decide(
    *, developer: User, project: Project, items: Sequence[int], decision: str, name: str = ""
) -> None:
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
    item = propose_one(project, name, is_listed=True)
    store_decision(developer, project, [item], Decision.ACCEPTED)
    return item


def store_decision(
    developer: User,
    project: Project,
    items: list[ReviewItem],
    decision: str,
    renamed_to: ReviewItem | None = None,
) -> None:
    fields = decision_fields(developer, decision)
    project.items.filter(pk__in=[item.pk for item in items]).update(renamed_to=renamed_to, **fields)
    if decision:
        mark_judged(items)
    else:
        unmark_judged(items)
    outcome = for_history(decision, target=renamed_to)
    record(
        Action.DECIDE,
        by=developer,
        project=project,
        subject=", ".join(item.name for item in items),
        after=outcome,
    )
