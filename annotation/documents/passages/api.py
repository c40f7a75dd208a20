from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from annotation.documents.models import Import
from annotation.documents.passages.display import ScopedSection, outline_of
from annotation.documents.passages.parts import passage_parts, section_parts
from annotation.documents.passages.queries import PassageList, get_version, list_documents
from annotation.documents.passages.scope import Scope, ScopeChange, set_scope
from annotation.projects.access import lock
from annotation.projects.endpoints import ProjectEndpoint
from annotation.web.api import operation
from annotation.web.fields import Id, Revision, texts
from annotation.web.revisions import Parts


class DocumentSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="document_id")
    name = serializers.CharField()
    version = serializers.IntegerField(source="pk", help_text="The id of its latest import.")
    imported_at = serializers.DateTimeField(source="finished_at")
    passages = serializers.IntegerField(source="passage_count")
    out_of_scope = serializers.IntegerField(help_text="How many of the passages.")


class SectionSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="section.pk")
    depth = serializers.IntegerField(source="section.depth")
    title = serializers.CharField(source="section.title")
    first = serializers.IntegerField(source="section.first", help_text="A passage's index.")
    last = serializers.IntegerField(source="section.last", help_text="A passage's index.")
    out_of_scope = serializers.IntegerField(help_text="How many of its passages.")
    revision = Revision(section_parts)


class PlaceSerializer(serializers.Serializer):
    """Has only the fields that apply to the file's format."""

    page = serializers.IntegerField(required=False)
    section = serializers.CharField(required=False)
    sheet = serializers.CharField(required=False)
    row = serializers.IntegerField(required=False)
    line = serializers.IntegerField(required=False)
    paragraph = serializers.IntegerField(required=False)
    table = serializers.IntegerField(required=False)


class DocumentPassageSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    index = serializers.IntegerField(help_text="Its place in the document, from 0.")
    kind = serializers.CharField(help_text="heading, paragraph, item, row, form or fields.")
    text = serializers.CharField()
    place = PlaceSerializer()
    headings = texts(help_text="What it stands under, outermost first.")
    level = serializers.IntegerField(help_text="The depth of a heading or a list item.")
    name = serializers.CharField()
    parts = serializers.ListField(
        child=texts(), help_text="`[label, text]` for each cell or field."
    )
    in_scope = serializers.BooleanField()
    requirement = serializers.IntegerField(source="requirement_id", allow_null=True)
    revision = Revision(passage_parts)


class ScopeSerializer(serializers.Serializer):
    section = Id(required=False)
    passage = Id(required=False, help_text="Instead of a section.")
    scope = serializers.ChoiceField(
        Scope.values, help_text="`back` brings in only what left when the section was taken out."
    )


class ScopeChangeSerializer(serializers.Serializer):
    changed = serializers.IntegerField(help_text="How many passages had the other scope.")
    message = serializers.CharField()


class Documents(ProjectEndpoint):
    @operation(lists=DocumentSerializer)
    def get(self) -> QuerySet[Import]:
        return list_documents(self.user, self.project)


class DocumentOutline(ProjectEndpoint):
    @operation(lists=SectionSerializer)
    def get(self) -> list[ScopedSection]:
        """The sections of the document's latest version, in order."""
        version = get_version(self.user, self.project, self.kwargs["document_id"])
        return outline_of(version, version.sections.all())


class DocumentPassages(ProjectEndpoint):
    @operation(lists=DocumentPassageSerializer)
    def get(self) -> PassageList:
        """The whole of the document's latest version, in order, in scope or not."""
        return PassageList(get_version(self.user, self.project, self.kwargs["document_id"]))


class DocumentScope(ProjectEndpoint):
    def stored(self, scope: str, section: int = 0, passage: int = 0) -> Parts:
        lock(self.project)
        version = get_version(self.user, self.project, self.kwargs["document_id"])
        if chosen := version.sections.filter(pk=section):
            return section_parts(outline_of(version, chosen)[0])
        stored = version.passages.filter(pk=passage).first()
        return passage_parts(stored) if stored else {}

    @operation(takes=ScopeSerializer, gives=ScopeChangeSerializer, edits=stored)
    def post(self, **change: Any) -> ScopeChange:
        """Put a section or a passage in scope, or take it out. Labels and verdicts are kept."""
        document_id = self.kwargs["document_id"]
        return set_scope(expert=self.user, project=self.project, document_id=document_id, **change)
