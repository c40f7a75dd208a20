from django.http import FileResponse
from rest_framework import serializers

from annotation.labelling.queries import RowList
from annotation.labelling.serializers import RowSerializer
from annotation.requirements.export import export_requirements
from annotation.requirements.filters import FilterSerializer
from annotation.requirements.queries import find_requirements
from annotation.web.api import ProjectEndpoint, operation
from extraction.formats import WRITERS


class ExportQuery(FilterSerializer):
    format = serializers.ChoiceField(list(WRITERS), default="jsonl")


class Requirements(ProjectEndpoint):
    @operation(query=FilterSerializer, lists=RowSerializer)
    def get(self, **filters: str) -> RowList:
        return RowList(
            self.user, self.project, find_requirements(self.user, self.project, **filters)
        )


class Export(ProjectEndpoint):
    @operation(query=ExportQuery, file=True)
    def get(self, format: str, **filters: str) -> FileResponse:
        return export_requirements(self.user, self.project, format, **filters)
