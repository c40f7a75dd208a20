"""Transactions are accepted, rejected and judged as DFs are, but never become labels, scores or dictionary entries."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.activity.models import Action
from annotation.activity.services import record
from annotation.batches import batches
from annotation.counts.access import begin_counting
from annotation.counts.lines import Line
from annotation.counts.models import CountItem
from annotation.counts.worksheet import Worksheet
from annotation.errors import Conflict
from annotation.projects.access import begin_work
from annotation.projects.models import Project, Role
from annotation.review.access import require_sight
from annotation.review.verdicts import checked_reason
from counting.functions import Function
from counting.stored import to_json
from extraction.text import name_key


def list_transactions(user: User, project: Project) -> list[Line]:
    require_sight(user, project)
    return Worksheet(project).transactions


def chosen_lines(lines: Sequence[Line], keys: Sequence[str]) -> list[Line]:
    by_key = {line.key: line for line in lines}
    if not by_key.keys() >= set(keys):
        raise Conflict(_("The list of functions has changed. Load the page again."))
    return [by_key[key] for key in dict.fromkeys(keys)]


def store(project: Project, lines: Sequence[Line], **fields: Any) -> None:
    """From here on a proposal has a row, so that what people said outlives a change of model or verbs."""
    for batch in batches([line.stored.pk for line in lines if line.stored]):
        CountItem.objects.filter(pk__in=batch).update(**fields)
    CountItem.objects.bulk_create(
        CountItem(project=project, **identity_of(line) | fields) for line in lines if not line.stored
    )


def identity_of(line: Line) -> dict[str, Any]:
    if line.item:
        return {"item_key": line.item.key}
    return {"function": to_json(Function(line.proposed.name, line.proposed.kind, uses=line.proposed.uses))}


def names_of(lines: Sequence[Line]) -> str:
    return ", ".join(line.function.name for line in lines)


@transaction.atomic
def decide_transactions(*, developer: User, project: Project, keys: Sequence[str], decision: str) -> None:
    begin_work(developer, project, Role.DEVELOPER)
    lines = chosen_lines(list_transactions(developer, project), keys)
    store(project, lines, decision=decision, decided_by=developer, decided_at=timezone.now())
    record(Action.DECIDE, by=developer, project=project, subject=names_of(lines), after=[decision] if decision else [])


@transaction.atomic
def judge_transactions(
    *, expert: User, project: Project, keys: Sequence[str] | None, verdict: str, reason: str = "", note: str = ""
) -> None:
    """With no `keys`, all the open ones of the count. An empty `verdict` takes the last one back."""
    begin_counting(expert, project)
    reason, lines = checked_reason(verdict, reason, note), Worksheet(project).transactions
    lines = [line for line in lines if line.is_counted and line.is_open] if keys is None else chosen_lines(lines, keys)
    store(project, lines, verdict=verdict, reason=reason, note=note, judged_by=expert, judged_at=timezone.now())
    outcome = [str(part) for part in (verdict, reason, note) if part]
    record(Action.VERDICT, by=expert, project=project, subject=names_of(lines), after=outcome)


def add_listed(project: Project, functions: Sequence[Function]) -> None:
    """Puts a handed-in list's transactions on the board. One that people have already decided on keeps its row."""
    if not functions:
        return
    sheet = Worksheet(project)
    listed = {(name_key(line.claim.name), line.claim.modules): line for line in sheet.own_lines if line.claim}
    decided = {next(sheet.steps.of(line.proposed)): line for line in sheet.own_lines if not line.is_given}
    new = {}
    for function in functions:
        key = name_key(function.name), function.modules
        if (line := listed.get(key) or decided.pop(next(sheet.steps.of(function)), None)) is not None:
            store(project, [line], function=to_json(function), is_listed=True)
        else:
            new[key] = CountItem(project=project, function=to_json(function), is_listed=True)
    CountItem.objects.bulk_create(new.values())
