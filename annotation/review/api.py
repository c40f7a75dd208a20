from typing import Any

from django.core.files import File
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.request import Request

from annotation.counts.uploads import SheetSerializer, sheet_in
from annotation.labelling.serializers import Spans
from annotation.projects.access import require_role
from annotation.projects.models import Role
from annotation.review import closing, developers, verdicts
from annotation.review.alignment import Line
from annotation.review.board import board_lines
from annotation.review.export import export_review
from annotation.review.models import (
    MAX_NAME_LENGTH,
    REASON_CHOICES,
    ClaimSheet,
    Decision,
    Handover,
    ListEntry,
    ReviewItem,
    Verdict,
)
from annotation.review.queries import Passage, list_items, passages_of
from annotation.web.api import Id, ProjectEndpoint, operation
from annotation.web.downloads import TableQuery
from annotation.web.uploads import FileOrTextSerializer, names_in

MAX_PASSAGES = 1000


class ItemSerializer(serializers.ModelSerializer):
    confidence = serializers.FloatField(allow_null=True, help_text="The model's highest; null if it has none.")
    mentions = serializers.IntegerField(help_text="How many requirements name it.")
    decided_by = serializers.CharField(allow_null=True)
    judged_by = serializers.CharField(allow_null=True)

    class Meta:
        model = ReviewItem
        exclude = ["project", "key", "is_searched"]


class LineSerializer(serializers.Serializer):
    group = serializers.CharField()
    left = ItemSerializer(allow_null=True, help_text="The model's or an expert's name.")
    right = ItemSerializer(allow_null=True, help_text="The developers' name.")


class PassageSerializer(serializers.Serializer):
    requirement = serializers.IntegerField(source="requirement.pk")
    text = serializers.CharField(source="requirement.text")
    spans = Spans()


class EntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = ListEntry
        fields = ["id", "name", "kind", "requirement", "handover"]


class NewEntriesSerializer(FileOrTextSerializer):
    requirement = Id(required=False)


class ClaimSheetSerializer(serializers.ModelSerializer):
    class Meta:
        model = ClaimSheet
        fields = ["id", "name", "rules", "warnings"]


class HandoverSerializer(serializers.ModelSerializer):
    class Meta:
        model = Handover
        fields = ["id", "at", "is_blind"]


class NameSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)


class ChoiceOfItemsSerializer(serializers.Serializer):
    items = serializers.ListField(child=Id(), min_length=1, max_length=5000)
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, allow_blank=True, default="", help_text="The right name.")


class DecisionSerializer(ChoiceOfItemsSerializer):
    decision = serializers.ChoiceField(Decision.choices, allow_blank=True)


class VerdictSerializer(ChoiceOfItemsSerializer):
    verdict = serializers.ChoiceField(Verdict.choices, allow_blank=True)
    reason = serializers.ChoiceField(REASON_CHOICES, allow_blank=True, default="")
    note = serializers.CharField(max_length=2000, allow_blank=True, default="")


class OwnList(ProjectEndpoint):
    @operation(lists=EntrySerializer)
    def get(self) -> QuerySet[ListEntry]:
        return developers.own_entries(self.user, self.project)

    @operation(takes=NewEntriesSerializer)
    def post(self, requirement: int | None = None, **given: Any) -> None:
        """Add names to your draft list."""
        developers.add_entries(
            developer=self.user, project=self.project, names=names_in(**given), requirement_id=requirement
        )


class OwnSheet(ProjectEndpoint):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """The role comes first, so that nobody else can have a file read."""
        super().initial(request, *args, **kwargs)
        require_role(self.user, self.project, Role.DEVELOPER)

    @operation(takes=SheetSerializer, gives=ClaimSheetSerializer, status=201)
    def post(self, file: File, sheets: str) -> ClaimSheet:
        """Put a count sheet on your draft list, with its types and sizes."""
        return developers.add_sheet(
            developer=self.user, project=self.project, name=str(file.name), sheet=sheet_in(file, sheets)
        )


class OneEntry(ProjectEndpoint):
    @operation()
    def delete(self) -> None:
        developers.remove_entry(developer=self.user, project=self.project, entry_id=self.kwargs["entry_id"])


class Handovers(ProjectEndpoint):
    @operation(gives=HandoverSerializer, status=201)
    def post(self) -> Handover:
        """Hand in your draft list. From then on you see the suggestions."""
        return developers.hand_in(developer=self.user, project=self.project)


class Decisions(ProjectEndpoint):
    @operation(takes=DecisionSerializer)
    def post(self, **decision: Any) -> None:
        """Accept, reject or rename, as a developer. An empty decision takes yours back."""
        developers.decide(developer=self.user, project=self.project, **decision)


class AddedNames(ProjectEndpoint):
    @operation(takes=NameSerializer, gives=ItemSerializer, status=201)
    def post(self, name: str) -> ReviewItem:
        """Add a DF that was not suggested, as a developer."""
        item = developers.add_name(developer=self.user, project=self.project, name=name)
        return list_items(self.user, self.project).get(pk=item.pk)


class Items(ProjectEndpoint):
    @operation(lists=ItemSerializer)
    def get(self) -> QuerySet[ReviewItem]:
        return list_items(self.user, self.project)

    @operation(takes=NameSerializer, gives=ItemSerializer, status=201)
    def post(self, name: str) -> ReviewItem:
        """Add and confirm a DF that both sides missed, as an expert."""
        item = verdicts.add_function(expert=self.user, project=self.project, name=name)
        return list_items(self.user, self.project).get(pk=item.pk)


class ItemEvidence(ProjectEndpoint):
    @operation(lists=PassageSerializer)
    def get(self) -> list[Passage]:
        item = get_object_or_404(list_items(self.user, self.project), pk=self.kwargs["item_id"])
        return passages_of([item], MAX_PASSAGES)[item.pk]


class Board(ProjectEndpoint):
    @operation(lists=LineSerializer)
    def get(self) -> list[Line]:
        return board_lines(self.user, self.project)


class Verdicts(ProjectEndpoint):
    @operation(takes=VerdictSerializer)
    def post(self, **verdict: Any) -> None:
        """Confirm, reject, correct or merge, as an expert. An empty verdict takes yours back."""
        verdicts.give_verdict(expert=self.user, project=self.project, **verdict)


class Closure(ProjectEndpoint):
    @operation()
    def post(self) -> None:
        """Close the review, which turns its verdicts into labels and dictionary entries."""
        closing.close_review(expert=self.user, project=self.project)

    @operation()
    def delete(self) -> None:
        """Reopen the review."""
        closing.reopen_review(expert=self.user, project=self.project)


class ReviewExport(ProjectEndpoint):
    @operation(query=TableQuery, file=True)
    def get(self, format: str) -> FileResponse:
        """Every name, with its decision and verdict."""
        return export_review(self.user, self.project, format, confirmed_only=False)


class ListExport(ProjectEndpoint):
    @operation(query=TableQuery, file=True)
    def get(self, format: str) -> FileResponse:
        """The confirmed DFs."""
        return export_review(self.user, self.project, format, confirmed_only=True)
