"""Deleting a project, restoring it, and asking for its purge.

A deleted project has no members and trains nothing, so queries that go by either miss it.
"""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import PROTECT, Model, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.accounts.access import require_admin
from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.errors import Refused
from annotation.jobs.models import JobState
from annotation.jobs.queries import unfinished_jobs
from annotation.jobs.services import enqueue
from annotation.projects.access import lock, require_role
from annotation.projects.models import Membership, Project, Role
from annotation.projects.requests import request_links, request_retrain, request_suggestions
from annotation.projects.signals import opted_out
from extraction.text import LANGUAGES

KEEP_DELETED = timedelta(days=30)


def rows_that_name(row: Model) -> Iterator[tuple[Any, QuerySet[Any]]]:
    """Gives each foreign key to this row's model, with the rows whose key points at this row."""
    relation: Any
    for relation in get_candidate_relations_to_delete(row._meta):
        yield relation, relation.related_model._base_manager.filter(**{relation.field.name: row})


def is_unused(row: Model) -> bool:
    """Whether no other row points at this one."""
    return not any(rows.exists() for _relation, rows in rows_that_name(row))


def refuse_if_protected(project: Project) -> None:
    for relation, rows in rows_that_name(project):
        if relation.on_delete is PROTECT and rows.exists():
            raise Refused(_("A signed count rests on this project, so it cannot be deleted."))


@transaction.atomic
def delete_project(*, by: User, project: Project) -> None:
    """Hides the project and stops its jobs. It can be restored until the purge."""
    if not by.is_admin:
        require_role(by, project, Role.EXPERT)
    lock(project)
    refuse_if_protected(project)
    project.refresh_from_db(fields=["trains"])
    project.before_deletion = {
        "trains": project.trains,
        "team": list(project.memberships.values("user_id", "role")),
        "jobs": list(unfinished_jobs(project=project).values_list("pk", flat=True)),
    }
    if project.trains:
        request_retrain(LANGUAGES)
    project.trains = False
    project.purge_at = timezone.now() + KEEP_DELETED
    project.save(update_fields=["before_deletion", "trains", "purge_at"])
    opted_out.send(Project, project=project)
    project.memberships.all().delete()
    project.invitations.all().delete()
    unfinished_jobs(project=project).update(state=JobState.CANCELLED, finished_at=timezone.now())
    record(Action.DELETE, by=by, project=project)


def deleted_as_expert(user: User) -> list[Project]:
    """Gives the projects that had `user` as an expert when they were deleted, until the purge."""
    member = {"user_id": user.pk, "role": Role.EXPERT}
    deleted = Project.with_deleted.exclude(purge_at=None).only("application", "before_deletion")
    projects = []
    for project in deleted:
        if project.before_deletion and member in project.before_deletion.get("team", []):
            projects.append(project)
    return projects


def deleted_projects(admin: User) -> QuerySet[Project]:
    """Those that can still be restored."""
    require_admin(admin)
    return Project.with_deleted.filter(purge_at__gt=timezone.now())


def locked_deleted_project(admin: User, project_id: int) -> Project:
    return get_object_or_404(deleted_projects(admin).select_for_update(no_key=True), pk=project_id)


@transaction.atomic
def restore_project(*, admin: User, project_id: int) -> None:
    """Brings a deleted project back, with its team and the jobs that were under way."""
    project = locked_deleted_project(admin, project_id)
    before = project.before_deletion
    assert before
    Membership.objects.bulk_create(
        Membership(project=project, **member) for member in before["team"]
    )
    project.trains = before["trains"]
    project.purge_at = None
    project.before_deletion = None
    project.save(update_fields=["before_deletion", "trains", "purge_at"])
    for job in project.jobs.filter(pk__in=before["jobs"]).order_by("pk"):
        enqueue(job.kind, job.subject, project=project, language=job.language)
    if project.trains:
        request_retrain(LANGUAGES)
    request_suggestions([project])
    request_links([project])  # The baseline may have moved meanwhile.
    record(Action.RESTORE, by=admin, project=project)


@transaction.atomic
def purge_now(*, admin: User, project_id: int) -> None:
    project = locked_deleted_project(admin, project_id)
    project.purge_at = timezone.now()
    project.save(update_fields=["purge_at"])
    record(Action.PURGE, by=admin, project=project)
    request_purge(project)


def request_purge(project: Project) -> None:
    # The job outlives the project, so it does not belong to it.
    enqueue("purge", project.pk, language="en")
