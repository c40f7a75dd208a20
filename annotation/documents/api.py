from django.http import FileResponse
from rest_framework import serializers

from annotation.documents.export import export_requirements
from annotation.documents.filters import FilterSerializer
from annotation.projects.endpoints import ProjectEndpoint
from annotation.web.api import operation
from extraction.formats import WRITERS


class ExportQuery(FilterSerializer):
    format = serializers.ChoiceField(list(WRITERS), default="jsonl")


class Export(ProjectEndpoint):
    @operation(query=ExportQuery, file=True)
    def get(self, format: str, **filters: str) -> FileResponse:
        return export_requirements(self.user, self.project, format, **filters)
