from typing import Any

from django.core.files import File
from rest_framework import serializers
from rest_framework.request import Request

from annotation.accounts.endpoints import Endpoint
from annotation.counts.baselines import services
from annotation.counts.baselines.access import get_application, require_keeper
from annotation.counts.baselines.models import BaselineSheet
from annotation.counts.baselines.verbs import set_meaning, verbs_of
from annotation.counts.serializers import FunctionSerializer
from annotation.projects.models import Application
from annotation.web.api import operation
from annotation.web.sheets import SheetPreviewSerializer, SheetSerializer, preview_of, sheet_in
from counting.verbs import Action


class MeaningSerializer(serializers.Serializer):
    verb = serializers.CharField(max_length=40)
    action = serializers.ChoiceField([each.value for each in Action], allow_blank=True)


class BaselineSheetSerializer(serializers.ModelSerializer):
    class Meta:
        model = BaselineSheet
        fields = ["id", "name", "at", "warnings"]


class KeeperEndpoint(Endpoint):
    """A route under `/applications/{application_id}/`, for the experts who work on it."""

    application: Application

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.application = get_application(self.user, kwargs["application_id"])
        require_keeper(self.user, self.application)


class BaselineFunctions(KeeperEndpoint):
    @operation(lists=FunctionSerializer)
    def get(self) -> services.Functions:
        return services.current_baseline(self.application.pk)

    @operation(takes=SheetSerializer, gives=BaselineSheetSerializer, status=201)
    def post(self, file: File, **choices: Any) -> BaselineSheet:
        """Replace the baseline with a count sheet."""
        sheet = sheet_in(file, **choices)
        return services.import_baseline(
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
        services.undo_baseline(
            expert=self.user, application=self.application, sheet_id=self.kwargs["sheet_id"]
        )


class Meanings(KeeperEndpoint):
    @operation(lists=MeaningSerializer)
    def get(self) -> list[dict[str, str]]:
        return [
            {"verb": verb, "action": action}
            for verb, action in verbs_of(self.application.pk).actions.items()
        ]

    @operation(takes=MeaningSerializer)
    def post(self, **meaning: Any) -> None:
        """Say what a verb does. An empty action gives it its standard meaning again."""
        set_meaning(expert=self.user, application=self.application, **meaning)
