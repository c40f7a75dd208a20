from typing import Any

from django.conf import settings
from django.http import FileResponse
from rest_framework import serializers

from annotation.counts.reports.exports import WRITERS, export_count
from annotation.counts.reports.reading import report_of
from annotation.counts.serializers import Figure
from annotation.projects.endpoints import ProjectEndpoint
from annotation.web.api import operation
from annotation.web.fields import texts
from counting.audit import AuditLine


class CountExportQuery(serializers.Serializer):
    format = serializers.ChoiceField(
        list(WRITERS), default="xlsx", help_text="The workbook, or the Word report."
    )
    language = serializers.ChoiceField(settings.LANGUAGES, required=False)


class WorthSerializer(serializers.Serializer):
    points = Figure(help_text="Unadjusted.")
    priced = Figure(help_text="After reuse and change, or the VAF. A price applies to this.")


class AuditLineSerializer(serializers.Serializer):
    name = serializers.CharField()
    modules = texts()
    counted_as = serializers.CharField(source="function.name", allow_null=True)
    claimed = WorthSerializer()
    approved = WorthSerializer()
    cut = WorthSerializer(help_text="Negative for an addition.")
    cause = serializers.CharField(allow_null=True)
    explanation = serializers.CharField()


class DraftExport(ProjectEndpoint):
    @operation(query=CountExportQuery, file=True)
    def get(self, **choices: Any) -> FileResponse:
        return export_count(self.user, self.project, self.kwargs.get("number"), **choices)


class DraftAuditLines(ProjectEndpoint):
    @operation(lists=AuditLineSerializer)
    def get(self) -> list[AuditLine]:
        """Each line of the claim against the count, then each function that nobody claimed."""
        audit = report_of(self.user, self.project, self.kwargs.get("number")).audit
        return list(audit.lines) if audit else []


# The schema names an operation after its class, so each route has a class of its own.
class SignedExport(DraftExport):
    pass


class SignedAuditLines(DraftAuditLines):
    pass
