"""What every action on functions goes through: the role, the lock, history and the undo step."""

from collections.abc import Callable, Collection, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.batches import batches
from annotation.errors import Gone
from annotation.projects.access import lock, require_open_review, require_role
from annotation.projects.models import Project, Role
from annotation.projects.requests import request_scores
from annotation.projects.sight import require_sight
from annotation.review.fairness import follow_judging
from annotation.review.functions.elements import recount_references
from annotation.review.functions.journal import Journal, JournalEntry, Row
from annotation.review.functions.models import Function, Step
from annotation.review.models import Name
from annotation.review.naming import (
    idle_names,
    request_search_if_due,
    search_if_unseen,
)
from annotation.review.signals import functions_named

Given = ParamSpec("Given")
MOST_NAMED_IN_HISTORY = 50
MOST_RECOUNTED_SINGLY = 2000


class Service(Protocol[Given]):
    """What `undoable` makes of a function."""

    def __call__(
        self, user: User, project: Project, /, *args: Given.args, **given: Given.kwargs
    ) -> Step | None: ...


def undoable(
    action: Action, role: Role
) -> Callable[[Callable[Concatenate[Journal, Given], Any]], Service[Given]]:
    """Makes a service of a function that writes through a journal.

    The service takes a user and a project in the journal's place. It returns the step, or None if
    nothing changed.
    """

    def decorate(write: Callable[Concatenate[Journal, Given], Any]) -> Service[Given]:
        @wraps(write)
        @transaction.atomic
        def service(
            user: User, project: Project, /, *args: Given.args, **given: Given.kwargs
        ) -> Step | None:
            journal = begin_step(user, project, role)
            write(journal, *args, **given)
            return finish_step(journal, action)

        return service

    return decorate


def begin_step(user: User, project: Project, role: Role) -> Journal:
    """Checks the role, takes the project's lock, and starts a journal."""
    require_role(user, project, role)
    require_sight(user, project)
    lock(project)
    journal = Journal(user, project)
    if role == Role.DEVELOPER:
        require_open(journal)
    return journal


def require_open(journal: Journal, functions: Collection[Function] | None = None) -> None:
    """Refuses a change to files or names once the review is closed. Work on transactions goes on.

    Given `functions`, it refuses only if one of them is a file.
    """
    if functions is None or any(function.is_file for function in functions):
        require_open_review(journal.project)


def finish_step(journal: Journal, action: Action) -> Step | None:
    """Stores the step, tells history, and brings what follows from functions in line."""
    if not journal.changes:
        return None
    project = journal.project
    if named := newly_named(journal):
        functions_named.send(Function, project=project, function_ids=named, journal=journal)
    # This comes first, since names that are about to go still say which rows they stood in.
    follow_judging(journal.ids_of(Function), journal.ids_of(Name))
    journal.delete(idle_names(journal.ids_of(Name)))

    step = store_step(journal, action)
    follow_written_names(journal, step)
    recount_references(functions_to_recount(project, step.function_ids))
    request_scores(project)
    return step


def store_step(journal: Journal, action: Action) -> Step:
    """Stores the journal as a step, and as an event in history."""
    project = journal.project
    subject = ", ".join(journal.subjects[:MOST_NAMED_IN_HISTORY])
    if len(journal.subjects) > MOST_NAMED_IN_HISTORY:
        subject += f" … ({len(journal.subjects)})"
    step = project.function_steps.create(
        by=journal.user,
        action=action,
        subject=subject,
        size=len(journal.subjects),
        changes=journal.changes,
    )
    step.function_ids = changed_functions(journal)
    record(action, by=journal.user, project=project, subject=subject, after=journal.outcome)
    return step


def follow_written_names(journal: Journal, step: Step) -> None:
    """Notes which step placed each name, and has the text searched for those that joined a file."""
    changes = journal.changes_to(Name)
    if not changes:
        return
    for ids in batches(journal.ids_of(Name)):
        Name.objects.filter(pk__in=ids, is_placed=True).update(placed_in=step)
        Name.objects.filter(pk__in=ids, is_placed=False).update(placed_in=None)
    search_if_unseen([change.pk for change in changes if change.new_value("file_id")])
    request_search_if_due(journal.project)


def functions_to_recount(project: Project, function_ids: list[int]) -> list[int]:
    """These functions. After a step on very many, all that follow a list, which is quicker."""
    if len(function_ids) <= MOST_RECOUNTED_SINGLY:
        return function_ids
    listed = project.functions.filter(refs_are_listed=True)
    return list(listed.order_by().values_list("pk", flat=True))


def changed_functions(journal: Journal) -> list[int]:
    """Those that were written, and then those that a merged row or a name left or joined."""
    ids: list[int | None] = [*journal.ids_of(Function)]
    for change in journal.changes_to(Function):
        ids += [change.old_value("target_id"), change.new_value("target_id")]
    ids += [change.old_value("file_id") for change in journal.changes_to(Name)]
    for name_ids in batches(journal.ids_of(Name)):
        ids += Name.objects.filter(pk__in=name_ids).order_by().values_list("file", flat=True)
    return [pk for pk in dict.fromkeys(ids) if pk]


def newly_named(journal: Journal) -> list[int]:
    """The functions that were made, renamed, merged into or given a name, or that lost an edit."""
    ids = []
    for change in journal.changes:
        if not change.after:
            continue
        if change.model == "name":
            ids.append(change.new_value("file_id"))
        elif change.model == "function":
            if "name" in change.after or loses_an_edit(change):
                ids.append(change.pk)
            ids.append(change.new_value("target_id"))
    return [pk for pk in dict.fromkeys(ids) if pk]


def loses_an_edit(change: JournalEntry) -> bool:
    edited_before = change.old_value("proposed")
    if not edited_before:
        return False
    return not edited_before.keys() <= change.new_value("proposed").keys()


def chosen_functions(journal: Journal, ids: Sequence[int]) -> list[Function]:
    """Finds the functions that an action names, and names them in its history."""
    functions = functions_with_ids(journal.project, ids)
    journal.subjects += [function.name for function in functions]
    return functions


def functions_with_ids(project: Project, ids: Sequence[int]) -> list[Function]:
    return require_rows(project.functions.all(), ids)


def require_rows(rows: QuerySet[Row], ids: Sequence[int]) -> list[Row]:
    """The rows that a request names, each once and in its order. All must still be there."""
    found = rows.in_bulk(ids)
    if len(found) < len(set(ids)):
        raise Gone(_("The list of functions has changed. Load the page again."))
    return [found[pk] for pk in dict.fromkeys(ids)]
