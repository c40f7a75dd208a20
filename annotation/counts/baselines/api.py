from typing import Any, NamedTuple

from django.core.files import File
from rest_framework import serializers
from rest_framework.request import Request

from annotation.accounts.endpoints import Endpoint
from annotation.counts.baselines import services, sheets
from annotation.counts.baselines.access import get_application, require_keeper
from annotation.counts.baselines.models import BaselineSheet, VerbMeaning
from annotation.counts.baselines.parts import verb_parts
from annotation.counts.baselines.reading import BaselineSearch, baseline_for, current_baseline
from annotation.counts.baselines.verbs import set_meaning, verbs_of
from annotation.counts.serializers import FunctionSerializer
from annotation.projects.access import require_role
from annotation.projects.models import Application, Role
from annotation.review.functions.endpoints import FunctionsEndpoint
from annotation.review.functions.models import Step
from annotation.review.functions.parts import link_parts
from annotation.review.functions.serializers import AnswerSerializer, StepSerializer
from annotation.web.api import operation
from annotation.web.fields import Id, Revision
from annotation.web.revisions import Parts
from annotation.web.sheets import SheetPreviewSerializer, SheetSerializer, preview_of, sheet_in
from counting.functions import Change
from counting.verbs import VerbAction


class ListedMeaning(NamedTuple):
    verb: str
    action: VerbAction
    stored: list[VerbMeaning]
    """The team's own meaning, or nothing if the verb has its standard one."""


class MeaningSerializer(serializers.Serializer):
    verb = serializers.CharField(max_length=40)
    action = serializers.ChoiceField([action.value for action in VerbAction], allow_blank=True)


class ListedMeaningSerializer(MeaningSerializer):
    revision = Revision(lambda meaning: verb_parts(meaning.stored))


class BaselineSheetSerializer(serializers.ModelSerializer):
    class Meta:
        model = BaselineSheet
        fields = ["id", "name", "at", "warnings"]


class BaselineFunctionSerializer(FunctionSerializer):
    id = serializers.IntegerField(help_text="It stays from one signature to the next.")


class BaselineQuery(serializers.Serializer):
    q = serializers.CharField(
        max_length=200, allow_blank=True, default="", help_text="Words in a name or an alias."
    )


class BaselineLinkSerializer(serializers.Serializer):
    function = Id()
    baseline = Id(allow_null=True, help_text="With null, the row is a new function.")


class BringingSerializer(AnswerSerializer):
    baseline = Id()
    change = serializers.ChoiceField([Change.CHANGED.value, Change.DELETED.value])


class KeeperEndpoint(Endpoint):
    """A route under `/applications/{application_id}/`, for the experts who work on it."""

    application: Application

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.application = get_application(self.user, kwargs["application_id"])
        require_keeper(self.user, self.application)


class BaselineFunctions(KeeperEndpoint):
    @operation(query=BaselineQuery, lists=BaselineFunctionSerializer)
    def get(self, q: str) -> BaselineSearch:
        return BaselineSearch(current_baseline(self.application.pk), q)

    @operation(takes=SheetSerializer, gives=BaselineSheetSerializer, status=201)
    def post(self, file: File, **choices: Any) -> BaselineSheet:
        """Replace the baseline with a count sheet."""
        sheet = sheet_in(file, **choices)
        return sheets.import_baseline(
            expert=self.user, application=self.application, name=str(file.name), sheet=sheet
        )


class BaselinePreview(KeeperEndpoint):
    @operation(takes=SheetSerializer, gives=SheetPreviewSerializer)
    def post(self, **given: Any) -> object:
        """See how a count sheet would be read. Nothing is stored."""
        return preview_of(self.request, **given)


class OneBaselineSheet(KeeperEndpoint):
    @operation()
    def delete(self) -> None:
        """Undo its import."""
        sheets.undo_baseline(
            expert=self.user, application=self.application, sheet_id=self.kwargs["sheet_id"]
        )


class ProjectBaseline(FunctionsEndpoint):
    @operation(query=BaselineQuery, lists=BaselineFunctionSerializer)
    def get(self, q: str) -> BaselineSearch:
        """The baseline that the project is counted against. It is for its experts."""
        require_role(self.user, self.project, Role.EXPERT)
        return BaselineSearch(baseline_for(self.project), q)

    @operation(takes=BringingSerializer, gives=StepSerializer)
    def post(self, **function: Any) -> Step | None:
        """Count one of its functions as changed or deleted."""
        return services.bring_in(self.user, self.project, **function)


class Links(FunctionsEndpoint):
    def stored_link(self, function: int = 0, **given: Any) -> Parts:
        return self.parts_of([function], link_parts)

    @operation(takes=BaselineLinkSerializer, gives=StepSerializer, edits=stored_link)
    def post(self, **link: Any) -> Step | None:
        """Say which function of the baseline a row is."""
        return services.set_baseline_link(self.user, self.project, **link)


class Meanings(KeeperEndpoint):
    @operation(lists=ListedMeaningSerializer)
    def get(self) -> list[ListedMeaning]:
        stored = {meaning.verb: [meaning] for meaning in self.application.verbs.all()}
        actions = verbs_of(self.application.pk).actions
        return [
            ListedMeaning(verb, action, stored.get(verb, [])) for verb, action in actions.items()
        ]

    def stored(self, **meaning: Any) -> Parts:
        Application.objects.select_for_update(no_key=True).get(pk=self.application.pk)
        return verb_parts(self.application.verbs.all())

    @operation(takes=MeaningSerializer, edits=stored)
    def post(self, **meaning: Any) -> None:
        """Say what a verb does. An empty action gives it its standard meaning again."""
        set_meaning(expert=self.user, application=self.application, **meaning)
