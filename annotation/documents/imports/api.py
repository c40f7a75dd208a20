from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.accounts.endpoints import Endpoint
from annotation.documents.imports import services
from annotation.documents.imports.parts import reading_parts
from annotation.documents.imports.reading import as_one_file
from annotation.documents.models import Import
from annotation.jobs.serializers import JobSerializer
from annotation.projects.access import lock
from annotation.projects.api import ProjectSerializer
from annotation.projects.endpoints import ProjectEndpoint
from annotation.projects.models import Project
from annotation.web.api import operation
from annotation.web.fields import Id, Revision
from annotation.web.revisions import Parts
from annotation.web.uploads import FileOrTextSerializer


class NameListField(serializers.ListField):
    """A form sends one blank name to say "none"."""

    child = serializers.CharField(allow_blank=True, trim_whitespace=False)

    def to_internal_value(self, data: Any) -> list[str]:
        return [name for name in super().to_internal_value(data) if name]


class ImportSerializer(serializers.ModelSerializer):
    job = serializers.SerializerMethodField()

    class Meta:
        model = Import
        fields = ["id", "name", "state", "document", "changes", "created_at", "job"]

    @extend_schema_field(JobSerializer(allow_null=True))
    def get_job(self, upload: Import) -> Any:
        if not hasattr(self, "jobs"):  # One serializer does every row of a list.
            self.jobs = services.latest_jobs(upload.project_id)
        job = self.jobs.get(str(upload.pk))
        return job and JobSerializer(job).data


class PreviewedImportSerializer(ImportSerializer):
    revision = Revision(reading_parts)

    class Meta(ImportSerializer.Meta):
        fields = [*ImportSerializer.Meta.fields, "options", "preview", "revision"]


class UploadSerializer(FileOrTextSerializer):
    file = serializers.ListField(  # type: ignore[assignment]
        child=serializers.FileField(max_length=255),
        required=False,
        help_text="One file, or brat's .ann and .txt files.",
    )
    document = Id(
        required=False, allow_null=True, help_text="The document of which this is a new version."
    )
    at_once = serializers.BooleanField(default=False, help_text="Import without a preview.")


class FirstFileSerializer(serializers.Serializer):
    file = serializers.ListField(
        child=serializers.FileField(max_length=255),
        min_length=1,
        help_text="One file, or brat's .ann and .txt files.",
    )


class ReadingSerializer(serializers.Serializer):
    document = Id(allow_null=True)
    encoding = serializers.CharField(allow_null=True, max_length=40)
    delimiter = serializers.ChoiceField([",", ";", "\t", "|"], allow_null=True)
    sheet = serializers.CharField(allow_null=True, trim_whitespace=False)
    header_row = serializers.IntegerField(min_value=0, max_value=10_000, allow_null=True)
    text_column = serializers.CharField()
    title_column = serializers.CharField(allow_blank=True)
    id_column = serializers.CharField(allow_blank=True)
    names_column = serializers.CharField(allow_blank=True)
    module_columns = NameListField()
    labels = NameListField(help_text="The file's labels that mean DF.")
    empty_means_no_df = serializers.BooleanField()
    include = NameListField(help_text="Sections to mark as in scope.")
    exclude = NameListField(help_text="Sections to mark as out of scope.")


class UndoQuery(serializers.Serializer):
    discard_work = serializers.BooleanField(default=False)


class Imports(ProjectEndpoint):
    @operation(lists=ImportSerializer)
    def get(self) -> QuerySet[Import]:
        return services.list_imports(self.user, self.project).defer("preview")

    @operation(takes=UploadSerializer, gives=ImportSerializer, status=201)
    def post(self, file: Sequence[File] = (), **upload: Any) -> Import:
        """Upload a file or paste text. Its `job` then makes the preview, or imports it."""
        return services.upload_requirements(
            expert=self.user, project=self.project, file=as_one_file(file), **upload
        )


class ProjectFromFile(Endpoint):
    @operation(takes=FirstFileSerializer, gives=ProjectSerializer, status=201)
    def post(self, file: Sequence[File]) -> Project:
        """Create a project of a file, and import that. Its draft follows.

        The project has the file's name, until the import finds a title in the document.
        """
        return services.start_project(expert=self.user, file=as_one_file(file) or file[0])


class OneImport(ProjectEndpoint):
    @operation(gives=PreviewedImportSerializer)
    def get(self) -> Import:
        return get_object_or_404(
            services.list_imports(self.user, self.project), pk=self.kwargs["import_id"]
        )

    def stored(self, **choices: Any) -> Parts:
        uploads = services.list_imports(self.user, self.project).defer("preview")
        lock(self.project)
        return reading_parts(get_object_or_404(uploads, pk=self.kwargs["import_id"]))

    @operation(takes=ReadingSerializer, gives=ImportSerializer, edits=stored, starts_job=True)
    def patch(self, **choices: Any) -> Import:
        """Change how the file is read, which makes a new preview."""
        import_id = self.kwargs["import_id"]
        return services.change_reading(
            expert=self.user, project=self.project, import_id=import_id, **choices
        )

    @operation(query=UndoQuery)
    def delete(self, discard_work: bool) -> None:
        """Drop a draft, or undo an import."""
        services.withdraw_import(
            expert=self.user,
            project=self.project,
            import_id=self.kwargs["import_id"],
            discard_work=discard_work,
        )


class StartImport(ProjectEndpoint):
    @operation(gives=ImportSerializer, status=202)
    def post(self) -> Import:
        return services.start_import(
            expert=self.user, project=self.project, import_id=self.kwargs["import_id"]
        )
