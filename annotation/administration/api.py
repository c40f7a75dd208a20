from django.http import FileResponse
from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation.administration.audit import ROUTINE, Entry, audit_log
from annotation.administration.queries import all_jobs
from annotation.history.models import Action
from annotation.jobs.services import cancel_job
from annotation.web.api import Endpoint, operation
from annotation.web.downloads import TableQuery, table_download

AUDITED = [choice for choice in Action.choices if choice[0] not in ROUTINE]


class AuditQuery(serializers.Serializer):
    action = serializers.ChoiceField(AUDITED, allow_blank=True, default="")
    username = serializers.CharField(max_length=150, allow_blank=True, default="")


class AuditExportQuery(AuditQuery, TableQuery):
    pass


class AuditExport(Endpoint):
    @operation(query=AuditExportQuery, file=True)
    def get(self, format: str, **filters: str) -> FileResponse:
        """The installation's audit log, latest first, without anything that was said in a project."""
        events = audit_log(self.user, **filters)
        rows = (entry.row for entry in map(Entry.of, events.iterator()))
        return table_download(self.user, None, "audit-log", Entry.HEADER, rows, format)


class CancelAnyJob(Endpoint):
    @operation()
    def post(self) -> None:
        cancel_job(
            user=self.user, job=get_object_or_404(all_jobs(self.user), pk=self.kwargs["job_id"])
        )
