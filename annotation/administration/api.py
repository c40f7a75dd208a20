from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation.accounts.api import UserSerializer
from annotation.accounts.endpoints import Endpoint
from annotation.accounts.events import Action
from annotation.accounts.models import User
from annotation.accounts.parts import account_parts
from annotation.administration.audit import ROUTINE, AuditEntry, audit_log
from annotation.administration.people import change_user, list_users
from annotation.administration.queries import all_jobs
from annotation.projects.downloads import TableQuery, table_download
from annotation.projects.jobs.services import cancel_job
from annotation.web.api import operation
from annotation.web.revisions import Parts

AUDITED = [(code, label) for code, label in Action.choices if code not in ROUTINE]


class AuditQuery(serializers.Serializer):
    action = serializers.ChoiceField(AUDITED, allow_blank=True, default="")
    username = serializers.CharField(max_length=150, allow_blank=True, default="")


class AuditExportQuery(AuditQuery, TableQuery):
    pass


class AuditExport(Endpoint):
    @operation(query=AuditExportQuery, file=True)
    def get(self, format: str, **filters: str) -> FileResponse:
        """The installation's audit log, latest first, without what was said in a project."""
        events = audit_log(self.user, **filters)
        rows = (entry.row for entry in map(AuditEntry.of, events.iterator()))
        return table_download(self.user, None, "audit-log", AuditEntry.HEADER, rows, format)


class CancelAnyJob(Endpoint):
    @operation()
    def post(self) -> None:
        job = get_object_or_404(all_jobs(self.user), pk=self.kwargs["job_id"])
        cancel_job(user=self.user, job=job)


class Users(Endpoint):
    @operation(lists=UserSerializer)
    def get(self) -> QuerySet[User]:
        return list_users(self.user)


class OneUser(Endpoint):
    def stored(self, **changes: bool) -> Parts:
        users = list_users(self.user).select_for_update(no_key=True)
        return account_parts(get_object_or_404(users, pk=self.kwargs["user_id"]))

    @operation(takes=UserSerializer, gives=UserSerializer, edits=stored)
    def patch(self, **changes: bool) -> User:
        return change_user(admin=self.user, user_id=self.kwargs["user_id"], **changes)
