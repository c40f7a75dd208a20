"""A developer's own list, from its draft to its handing in."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.db.models import Max, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import prepare_insert
from annotation.documents.names import require_names
from annotation.errors import Conflict, Refused
from annotation.jobs.running import Run
from annotation.projects.access import begin_work, require_role
from annotation.projects.jobs.batching import do_or_enqueue, in_batches, project_of
from annotation.projects.models import Project, Role
from annotation.projects.requests import request_scores
from annotation.projects.sight import has_ever_seen_suggestions
from annotation.review.functions.listed import link_files, link_transactions, pair_entries, withdraw
from annotation.review.models import NAMES_DATA, ClaimSheet, Handover, ListEntry
from annotation.review.searching import search
from counting.functions import Function, Kind
from counting.sheets import CountSheet
from counting.stored import to_json
from extraction.formats import ListedName
from extraction.text import name_key

MAX_LIST_LENGTH = 20_000


def own_entries(developer: User, project: Project) -> QuerySet[ListEntry]:
    """The developer's list as it stands, handed in or not."""
    require_role(developer, project, Role.DEVELOPER)
    entries = project.entries.filter(developer=developer, is_replaced=False)
    return entries.select_related("requirement")


def add_entries(
    *,
    developer: User,
    project: Project,
    names: Sequence[ListedName],
    requirement_id: int | None = None,
) -> None:
    """Adds to the developer's draft.

    A name goes with `requirement_id`, or with the requirement that it cites.
    """
    require_role(developer, project, Role.DEVELOPER)
    if requirement_id is not None:
        get_object_or_404(project.requirements.current(), pk=requirement_id)
    draft = own_entries(developer, project).filter(handover=None)
    drafted = list(draft.values_list("name", "requirement"))
    seen: set[tuple[str, int | None]] = {(name_key(name), row_id) for name, row_id in drafted}
    cited_ids = cited_rows(project, [listed.requirement_id for listed in names])
    entries = []
    for listed, cited_id in zip(names, cited_ids, strict=True):
        row_id = requirement_id or cited_id
        identity = (name_key(listed.name), row_id)
        if identity in seen:
            continue
        seen.add(identity)
        entry = ListEntry(name=listed.name, requirement_id=row_id, kind=listed.type)
        if listed.type:
            entry.claim = to_json(Function(listed.name, Kind(listed.type)))
        entries.append(entry)
    insert = prepare_entries(developer, project, entries)
    with transaction.atomic():
        begin_work(developer, project, Role.DEVELOPER)
        if draft.count() != len(drafted):
            raise Conflict(_("Your list was changed meanwhile. Look at it, and try again."))
        insert()


def add_sheet(
    *, developer: User, project: Project, name: str, sheet: CountSheet, adds: bool = False
) -> ClaimSheet:
    """Puts a sheet's rows in the developer's draft, in place of any sheet not yet handed in.

    Once it is handed in, it replaces their earlier sheets too, unless it `adds` to them.
    """
    require_role(developer, project, Role.DEVELOPER)
    cited = cited_rows(project, [row.reference for row in sheet.functions])
    entries = [
        ListEntry(name=row.name, requirement_id=row_id, kind=row.kind, claim=to_json(row))
        for row, row_id in zip(sheet.functions, cited, strict=True)
    ]
    insert = prepare_entries(developer, project, entries)
    with transaction.atomic():
        begin_work(developer, project, Role.DEVELOPER)
        handed_in = project.entries.exclude(handover=None).exclude(sheet=None).values("sheet")
        project.claim_sheets.filter(developer=developer).exclude(pk__in=handed_in).delete()
        stored = project.claim_sheets.create(
            developer=developer,
            name=name,
            rules=sheet.rules or "",
            warnings=sheet.warnings,
            adds=adds,
        )
        last = project.entries.aggregate(last=Max("pk", default=0))["last"]
        insert()
        project.entries.filter(pk__gt=last).update(sheet=stored)
    return stored


def cited_rows(project: Project, keys: Sequence[str]) -> list[int | None]:
    """The id of the requirement that each key, such as "FR-01", names. None if there is none."""
    if not any(keys):
        return [None] * len(keys)
    rows = project.requirements.current().exclude(key="")
    by_key = {name_key(key): pk for key, pk in rows.values_list("key", "pk")}
    return [by_key.get(name_key(key)) for key in keys]


def prepare_entries(
    developer: User, project: Project, entries: list[ListEntry]
) -> Callable[[], None]:
    """Returns what adds them to the draft, under the project's lock."""
    require_names(entry.name for entry in entries)
    for entry in entries:
        entry.project_id = project.pk
        entry.developer_id = developer.pk
    insert = prepare_insert(entries)

    def insert_if_there_is_room() -> None:
        drafted = own_entries(developer, project).filter(handover=None).count()
        if drafted + len(entries) > MAX_LIST_LENGTH:
            message = _("A list can hold %(limit)s names at most.")
            raise Refused(message % {"limit": MAX_LIST_LENGTH})
        insert()

    return insert_if_there_is_room


@transaction.atomic
def remove_entry(*, developer: User, project: Project, entry_id: int) -> None:
    begin_work(developer, project, Role.DEVELOPER)
    entry = get_object_or_404(own_entries(developer, project), pk=entry_id)
    if entry.handover_id:
        raise Refused(_("This name has been handed in. Reject it among the suggestions instead."))
    entry.delete()


@transaction.atomic
def hand_in(*, developer: User, project: Project) -> Handover:
    """Hands in the draft. With an empty one, a developer goes straight to the suggestions."""
    begin_work(developer, project, Role.DEVELOPER)
    handover = project.handovers.create(
        developer=developer, is_blind=not has_ever_seen_suggestions(developer, project)
    )
    size = own_entries(developer, project).filter(handover=None).update(handover=handover)
    record(Action.HAND_IN, by=developer, project=project)
    handover.job = do_or_enqueue("hand-in", handover.pk, project=project, size=size)
    return handover


def take_in(run: Run) -> None:
    """The job that makes functions of a handed-in list, and withdraws the sheets it replaces."""
    project = project_of(run)
    handover = project.handovers.get(pk=int(run.job.subject))
    replaced = replaced_by(handover)
    withdrawn = set(replaced.exclude(function=None).values_list("function", flat=True))
    replaced_ids = list(replaced.values_list("pk", flat=True))
    in_batches(run, replaced_ids, lambda ids: replaced.filter(pk__in=ids).update(is_replaced=True))

    entries = handover.entries.all()
    in_batches(run, list(entries.filter(NAMES_DATA)), lambda some: link_files(project, some))
    # The transactions' evidence is looked for where their files are mentioned.
    search(run)
    transactions = pair_entries(project, list(entries.exclude(NAMES_DATA)))
    in_batches(run, transactions, lambda some: link_transactions(project, some))
    in_batches(run, sorted(withdrawn), lambda some: withdraw(project, some))
    request_scores(project)


def replaced_by(handover: Handover) -> QuerySet[ListEntry]:
    """The entries of the developer's earlier sheets, if this handover's sheet replaces them."""
    if not handover.entries.filter(sheet__adds=False).exists():
        return ListEntry.objects.none()
    earlier = ListEntry.objects.filter(
        project=handover.project_id, developer=handover.developer_id, handover__lt=handover.pk
    )
    return earlier.exclude(sheet=None)
