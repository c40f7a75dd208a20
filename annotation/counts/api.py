from typing import Any

from django.core.files import File
from django.db.models import QuerySet
from django.http import FileResponse
from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from annotation.counts import baseline, signing, sizing, transactions
from annotation.counts import serializers as schemas
from annotation.counts.access import get_application, require_keeper
from annotation.counts.draft import Draft
from annotation.counts.lines import Line
from annotation.counts.models import BaselineSheet, Count
from annotation.counts.requests import request_usage
from annotation.counts.sizes import Size, sized_projects, sizes_of
from annotation.counts.uploads import SheetSerializer, sheet_in
from annotation.counts.verbs import set_meaning, verbs_of
from annotation.projects.models import Application
from annotation.review.access import require_sight
from annotation.web.api import Endpoint, ProjectEndpoint, operation


class Transactions(ProjectEndpoint):
    @operation(lists=schemas.CountLineSerializer)
    def get(self) -> list[Line]:
        return transactions.list_transactions(self.user, self.project)

    @operation()
    def post(self) -> None:
        """Look for transactions in what has been labelled since the last time."""
        require_sight(self.user, self.project)
        request_usage(self.project)


class TransactionDecisions(ProjectEndpoint):
    @operation(takes=schemas.TransactionDecisionSerializer)
    def post(self, **decision: Any) -> None:
        """Accept or reject, as a developer. An empty decision takes it back."""
        transactions.decide_transactions(developer=self.user, project=self.project, **decision)


class TransactionVerdicts(ProjectEndpoint):
    @operation(takes=schemas.TransactionVerdictSerializer)
    def post(self, keys: list[str], all_open: bool, **verdict: Any) -> None:
        """Confirm or reject, as an expert. An empty verdict takes it back."""
        chosen = None if all_open else keys
        transactions.judge_transactions(expert=self.user, project=self.project, keys=chosen, **verdict)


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
        return signing.draft_of(self.user, self.project).sheet.counted

    @operation(takes=schemas.NewFunctionSerializer)
    def post(self, **function: Any) -> None:
        """Add a function that nothing proposed."""
        sizing.add_to_count(expert=self.user, project=self.project, **function)


class Sizings(ProjectEndpoint):
    @operation(takes=schemas.SizingSerializer)
    def post(self, **fields: Any) -> None:
        """Correct a function's type, change, reuse, DETs and RETs or FTRs (`refs`). This confirms a transaction."""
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
        """Sign the draft. That version never changes, and its functions enter the application's baseline."""
        return signing.sign_count(expert=self.user, project=self.project, **seen)


class SignedCount(ProjectEndpoint):
    @operation(gives=schemas.SignedInFullSerializer)
    def get(self) -> Count:
        return get_object_or_404(signing.signed_counts(self.user, self.project), number=self.kwargs["number"])


class SignedExport(ProjectEndpoint):
    @operation(file=True)
    def get(self) -> FileResponse:
        return signing.export_count(self.user, self.project, self.kwargs["number"])


class Sizes(Endpoint):
    @operation(lists=schemas.SizeSerializer)
    def get(self) -> list[Size]:
        return sizes_of(self.user, list(sized_projects(self.user)))


class KeeperEndpoint(Endpoint):
    """A route under `/applications/{application_id}/`, for the experts who work on it."""

    application: Application

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.application = get_application(self.user, kwargs["application_id"])
        require_keeper(self.user, self.application)


class BaselineFunctions(KeeperEndpoint):
    @operation(lists=schemas.FunctionSerializer)
    def get(self) -> baseline.Functions:
        return baseline.current_baseline(self.application.pk)

    @operation(takes=SheetSerializer, gives=schemas.BaselineSheetSerializer, status=201)
    def post(self, file: File, sheets: str) -> BaselineSheet:
        """Replace the baseline with a count sheet."""
        name, sheet = str(file.name), sheet_in(file, sheets)
        return baseline.import_baseline(expert=self.user, application=self.application, name=name, sheet=sheet)


class OneBaselineSheet(KeeperEndpoint):
    @operation()
    def delete(self) -> None:
        """Undo its import."""
        baseline.undo_baseline(expert=self.user, application=self.application, sheet_id=self.kwargs["sheet_id"])


class Meanings(KeeperEndpoint):
    @operation(lists=schemas.MeaningSerializer)
    def get(self) -> list[dict[str, str]]:
        return [{"verb": verb, "action": action} for verb, action in verbs_of(self.application.pk).actions.items()]

    @operation(takes=schemas.MeaningSerializer)
    def post(self, **meaning: Any) -> None:
        """Say what a verb does. An empty action gives it its standard meaning again."""
        set_meaning(expert=self.user, application=self.application, **meaning)
