from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404

from annotation.counts import serializers as schemas
from annotation.counts import signing, sizing
from annotation.counts.access import worded_for
from annotation.counts.draft import Draft
from annotation.counts.lines import Line
from annotation.counts.models import Count
from annotation.projects.endpoints import ProjectEndpoint
from annotation.web.api import operation


class DraftCount(ProjectEndpoint):
    @operation(gives=schemas.DraftSerializer)
    def get(self) -> Draft:
        """The count as it would be signed now."""
        return signing.draft_of(self.user, self.project)

    @operation(takes=schemas.TermsSerializer)
    def patch(self, **terms: Any) -> None:
        """Set the rule set, cost factors, VAF ratings or notes."""
        sizing.set_terms(expert=self.user, project=self.project, **terms)


class DraftFunctions(ProjectEndpoint):
    @operation(lists=schemas.CountLineSerializer)
    def get(self) -> list[Line]:
        lines = signing.draft_of(self.user, self.project).sheet.counted
        return worded_for(self.user, self.project, lines)

    @operation(takes=schemas.NewFunctionSerializer)
    def post(self, **function: Any) -> None:
        """Add a function that nothing proposed."""
        sizing.add_to_count(expert=self.user, project=self.project, **function)


class Sizings(ProjectEndpoint):
    @operation(takes=schemas.SizingSerializer)
    def post(self, **fields: Any) -> None:
        """Correct a function's type, change, reuse, DETs and RETs or FTRs (`refs`).

        This confirms a transaction.
        """
        sizing.size_function(expert=self.user, project=self.project, **fields)


class SizingReset(ProjectEndpoint):
    @operation(takes=schemas.KeySerializer)
    def post(self, key: str) -> None:
        """Take the corrections back, or remove a function that an expert added."""
        sizing.reset_function(expert=self.user, project=self.project, key=key)


class DraftExport(ProjectEndpoint):
    @operation(file=True)
    def get(self) -> FileResponse:
        return signing.export_count(self.user, self.project)


class SignedCounts(ProjectEndpoint):
    @operation(lists=schemas.SignedSerializer)
    def get(self) -> QuerySet[Count]:
        return signing.signed_counts(self.user, self.project)

    @operation(takes=schemas.SignatureSerializer, gives=schemas.SignedSerializer, status=201)
    def post(self, **seen: Any) -> Count:
        """Sign the draft.

        That version never changes, and its functions enter the application's baseline.
        """
        return signing.sign_count(expert=self.user, project=self.project, **seen)


class SignedCount(ProjectEndpoint):
    @operation(gives=schemas.SignedInFullSerializer)
    def get(self) -> Count:
        return get_object_or_404(
            signing.signed_counts(self.user, self.project), number=self.kwargs["number"]
        )


class SignedExport(ProjectEndpoint):
    @operation(file=True)
    def get(self) -> FileResponse:
        return signing.export_count(self.user, self.project, self.kwargs["number"])
