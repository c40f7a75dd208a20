from collections.abc import Sequence
from typing import Any

from django.core.files import File
from django.db.models import Q, QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from annotation.jobs.models import Job
from annotation.jobs.serializers import JobSerializer
from annotation.projects.access import lock, require_role
from annotation.projects.downloads import TableQuery
from annotation.projects.endpoints import ProjectEndpoint
from annotation.projects.models import Role
from annotation.review import closing, decisions, lists, verdicts
from annotation.review.alignment import Line
from annotation.review.board import board_lines
from annotation.review.export import export_review
from annotation.review.models import ClaimSheet, Handover, ListEntry, ReviewItem
from annotation.review.parts import item_parts
from annotation.review.queries import Passage, list_items, passages_of, sees_blind_rows
from annotation.review.serializers import (
    ClaimSheetSerializer,
    DecisionSerializer,
    EntrySerializer,
    HandoverSerializer,
    ItemSerializer,
    LineSerializer,
    NameSerializer,
    NewEntriesSerializer,
    PassageSerializer,
    VerdictSerializer,
)
from annotation.web.api import operation
from annotation.web.revisions import Part, Parts
from annotation.web.sheets import SheetPreviewSerializer, SheetSerializer, preview_of, sheet_in
from annotation.web.uploads import names_in
from extraction.text import name_key

MAX_PASSAGES = 1000


class OwnList(ProjectEndpoint):
    @operation(lists=EntrySerializer)
    def get(self) -> QuerySet[ListEntry]:
        return lists.own_entries(self.user, self.project)

    @operation(takes=NewEntriesSerializer)
    def post(self, requirement: int | None = None, **given: Any) -> None:
        """Add names to your draft list."""
        lists.add_entries(
            developer=self.user,
            project=self.project,
            names=names_in(**given),
            requirement_id=requirement,
        )


class SheetEndpoint(ProjectEndpoint):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """The role comes first, so that nobody else can have a file read."""
        super().initial(request, *args, **kwargs)
        require_role(self.user, self.project, Role.DEVELOPER)


class OwnSheetPreview(SheetEndpoint):
    @operation(takes=SheetSerializer, gives=SheetPreviewSerializer)
    def post(self, **given: Any) -> object:
        """See how a count sheet would be read. Nothing is stored."""
        return preview_of(self.request, **given)


class OwnSheet(SheetEndpoint):
    @operation(takes=SheetSerializer, gives=ClaimSheetSerializer, status=201)
    def post(self, file: File, **choices: Any) -> ClaimSheet:
        """Put a count sheet on your draft list, with its types and sizes."""
        return lists.add_sheet(
            developer=self.user,
            project=self.project,
            name=str(file.name),
            sheet=sheet_in(file, **choices),
        )


class OneEntry(ProjectEndpoint):
    @operation()
    def delete(self) -> None:
        lists.remove_entry(
            developer=self.user, project=self.project, entry_id=self.kwargs["entry_id"]
        )


class Handovers(ProjectEndpoint):
    @operation(gives=HandoverSerializer, status=201)
    def post(self) -> Handover:
        """Hand in your draft list. From then on you see the suggestions."""
        return lists.hand_in(developer=self.user, project=self.project)


class NamesEndpoint(ProjectEndpoint):
    def stored_names(self, items: Sequence[int] = (), name: str = "", **given: Any) -> Parts:
        """The chosen names, and the one that they are pointed at."""
        lock(self.project)
        chosen = self.project.items.filter(Q(pk__in=items) | Q(key=name_key(name)))
        parts: dict[str, Part] = {}
        for item in chosen.select_related("target", "renamed_to"):
            parts |= item_parts(item)
            parts[f"{item.pk}:listed"] = Part(item.name, item.is_listed)
        return parts


class Decisions(NamesEndpoint):
    @operation(takes=DecisionSerializer, edits=NamesEndpoint.stored_names)
    def post(self, **decision: Any) -> None:
        """Accept, reject or rename, as a developer. An empty decision takes yours back."""
        decisions.decide(developer=self.user, project=self.project, **decision)


class AddedNames(NamesEndpoint):
    @operation(
        takes=NameSerializer, gives=ItemSerializer, edits=NamesEndpoint.stored_names, status=201
    )
    def post(self, name: str) -> ReviewItem:
        """Add a DF that was not suggested, as a developer."""
        item = decisions.add_name(developer=self.user, project=self.project, name=name)
        return list_items(self.user, self.project).get(pk=item.pk)


class Items(NamesEndpoint):
    @operation(lists=ItemSerializer)
    def get(self) -> QuerySet[ReviewItem]:
        return list_items(self.user, self.project)

    @operation(
        takes=NameSerializer, gives=ItemSerializer, edits=NamesEndpoint.stored_names, status=201
    )
    def post(self, name: str) -> ReviewItem:
        """Add and confirm a DF that both sides missed, as an expert."""
        item = verdicts.add_function(expert=self.user, project=self.project, name=name)
        return list_items(self.user, self.project).get(pk=item.pk)


class ItemEvidence(ProjectEndpoint):
    @operation(lists=PassageSerializer)
    def get(self) -> list[Passage]:
        item = get_object_or_404(list_items(self.user, self.project), pk=self.kwargs["item_id"])
        with_blind = sees_blind_rows(self.user, self.project)
        return passages_of([item], MAX_PASSAGES, with_blind=with_blind)[item.pk]


class Board(ProjectEndpoint):
    @operation(lists=LineSerializer)
    def get(self) -> list[Line]:
        return board_lines(self.user, self.project)


class Verdicts(NamesEndpoint):
    @operation(takes=VerdictSerializer, edits=NamesEndpoint.stored_names)
    def post(self, **verdict: Any) -> None:
        """Confirm, reject, correct or merge, as an expert. An empty verdict takes yours back."""
        verdicts.give_verdict(expert=self.user, project=self.project, **verdict)


class Closure(ProjectEndpoint):
    @operation(gives=JobSerializer, status=202)
    def post(self) -> Job | None:
        """Close the review, which turns its verdicts into labels and dictionary entries.

        204 if that is done, or else the job that does it.
        """
        return closing.close_review(expert=self.user, project=self.project)

    @operation(gives=JobSerializer, status=202)
    def delete(self) -> Job | None:
        """Reopen the review. 204 if that is done, or else the job that does it."""
        return closing.reopen_review(expert=self.user, project=self.project)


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
