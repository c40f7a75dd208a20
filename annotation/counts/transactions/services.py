"""Transactions are accepted, rejected and judged as DFs are, but never become labels, scores or
dictionary entries.
"""

import json
from collections.abc import Sequence

from django.db import transaction

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import prepare_insert, update_columns
from annotation.counts.access import begin_counting
from annotation.counts.lines import Line
from annotation.counts.models import CountItem
from annotation.counts.storing import chosen_lines, store
from annotation.counts.usage import catch_up
from annotation.counts.worksheet import Worksheet
from annotation.jobs.running import Run
from annotation.projects.access import begin_work
from annotation.projects.jobs.batching import one_batch, project_of
from annotation.projects.models import Project, Role
from annotation.projects.sight import require_sight
from annotation.review.judging import checked_reason, decision_fields, for_history, verdict_fields
from counting.functions import Function
from counting.stored import to_json
from extraction.text import name_key


def list_transactions(user: User, project: Project) -> list[Line]:
    require_sight(user, project)
    catch_up(project)
    return Worksheet(project).transactions


def names_of(lines: Sequence[Line]) -> str:
    return ", ".join(line.function.name for line in lines)


@transaction.atomic
def decide_transactions(
    *, developer: User, project: Project, keys: Sequence[str], decision: str
) -> None:
    begin_work(developer, project, Role.DEVELOPER)
    lines = chosen_lines(list_transactions(developer, project), keys)
    store(project, lines, **decision_fields(developer, decision))
    record(
        Action.DECIDE,
        by=developer,
        project=project,
        subject=names_of(lines),
        after=for_history(decision),
    )


@transaction.atomic
def judge_transactions(
    *,
    expert: User,
    project: Project,
    keys: Sequence[str] | None,
    verdict: str,
    reason: str = "",
    note: str = "",
) -> None:
    """With no `keys`, all the open ones of the count.

    An empty `verdict` takes the last one back.
    """
    begin_counting(expert, project)
    reason, lines = checked_reason(verdict, reason, note), Worksheet(project).transactions
    lines = (
        [line for line in lines if line.is_counted and line.is_open]
        if keys is None
        else chosen_lines(lines, keys)
    )
    store(project, lines, **verdict_fields(expert, verdict, reason=reason, note=note))
    outcome = for_history(verdict, reason, note=note)
    record(Action.VERDICT, by=expert, project=project, subject=names_of(lines), after=outcome)


def add_listed(run: Run, functions: Sequence[Function]) -> None:
    """Puts a handed-in list's transactions on the board.

    One that people have already decided on keeps its row.
    """
    project = project_of(run)
    while functions:
        # The worksheet takes too long to work out under the lock, so what it read is checked.
        sheet = Worksheet(project)
        read = {row.pk for row in sheet.stored}
        known, new = placed_on(sheet, functions)
        insert_new = prepare_insert(new)
        with one_batch(run):
            if set(project.count_items.values_list("pk", flat=True)) == read:
                update_columns(CountItem, ["function", "is_listed"], known)
                insert_new()
                return


def placed_on(
    sheet: Worksheet, functions: Sequence[Function]
) -> tuple[dict[int, list[object]], list[CountItem]]:
    """New values for the stored rows that the functions are, by id, and rows for the others."""
    listed = {
        (name_key(line.claim.name), line.claim.modules): line
        for line in sheet.own_lines
        if line.claim
    }
    decided = {
        next(sheet.steps.of(line.proposed)): line for line in sheet.own_lines if not line.is_given
    }
    known: dict[int, list[object]] = {}
    new = {}
    for function in functions:
        key = name_key(function.name), function.modules
        line = listed.get(key) or decided.pop(next(sheet.steps.of(function)), None)
        if line and line.stored:
            known[line.stored.pk] = [json.dumps(to_json(function)), True]
        else:
            new[key] = CountItem(project=sheet.project, function=to_json(function), is_listed=True)
    return known, list(new.values())
