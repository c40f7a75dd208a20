from typing import Any

from django.core.files import File
from django.db.models import QuerySet
from django.http import FileResponse
from rest_framework.request import Request

from annotation.jobs.models import Job
from annotation.jobs.serializers import JobSerializer
from annotation.projects.access import require_role
from annotation.projects.downloads import TableQuery
from annotation.projects.endpoints import ProjectEndpoint
from annotation.projects.models import Role
from annotation.review import closing, lists
from annotation.review.export import export_files, export_review
from annotation.review.models import ClaimSheet, Handover, ListEntry
from annotation.review.serializers import (
    ClaimSheetSerializer,
    EntrySerializer,
    HandoverSerializer,
    NewEntriesSerializer,
    OwnSheetSerializer,
)
from annotation.web.api import operation
from annotation.web.sheets import SheetPreviewSerializer, SheetSerializer, preview_of, sheet_in
from annotation.web.uploads import names_in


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
        """Checks the role first, so that only a developer can have a file read."""
        super().initial(request, *args, **kwargs)
        require_role(self.user, self.project, Role.DEVELOPER)


class OwnSheetPreview(SheetEndpoint):
    @operation(takes=SheetSerializer, gives=SheetPreviewSerializer)
    def post(self, **given: Any) -> object:
        """See how a count sheet would be read. Nothing is stored."""
        return preview_of(self.request, **given)


class OwnSheet(SheetEndpoint):
    @operation(takes=OwnSheetSerializer, gives=ClaimSheetSerializer, status=201)
    def post(self, file: File, adds: bool, **choices: Any) -> ClaimSheet:
        """Put a count sheet on your draft list, with its types and sizes."""
        return lists.add_sheet(
            developer=self.user,
            project=self.project,
            name=str(file.name),
            sheet=sheet_in(file, **choices),
            adds=adds,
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
        """Every file and transaction, with its decision and verdict."""
        return export_review(self.user, self.project, format)


class ListExport(ProjectEndpoint):
    @operation(query=TableQuery, file=True)
    def get(self, format: str) -> FileResponse:
        """The confirmed DFs."""
        return export_files(self.user, self.project, format)
