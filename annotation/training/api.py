from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from annotation.accounts.access import require_lead
from annotation.accounts.endpoints import Endpoint
from annotation.jobs.models import Job
from annotation.jobs.serializers import JobSerializer
from annotation.projects.access import get_project
from annotation.projects.models import Project
from annotation.training import dictionary, services
from annotation.training.models import DictionaryEntry, EntryKind, ModelVersion
from annotation.training.parts import training_parts
from annotation.training.queries import Training, list_versions, live_version, trainings
from annotation.web.api import operation
from annotation.web.fields import Revision
from annotation.web.revisions import Parts
from annotation.web.uploads import FileOrTextSerializer, names_in
from extraction.methods import METHODS

# The most that the column holds.
LARGEST_VERSION_NUMBER = 2**31 - 1


class VersionSerializer(serializers.ModelSerializer):
    class Meta:
        model = ModelVersion
        fields = ["language", "number", "created_at", "summary", "is_live", "was_held_back"]


class RecipeSerializer(serializers.Serializer):
    method = serializers.ChoiceField(METHODS)
    parameters = serializers.DictField(
        default=dict, help_text="Those left out keep their defaults."
    )


class TrainingSerializer(serializers.Serializer):
    language = serializers.CharField(source="recipe.language")
    recipe = RecipeSerializer()
    is_pinned = serializers.BooleanField(source="recipe.is_pinned")
    live = VersionSerializer(allow_null=True, help_text="Null while the starter model is in use.")
    job = JobSerializer(allow_null=True)
    revision = Revision(lambda training: training_parts(training.recipe, training.live))


class PinSerializer(serializers.Serializer):
    number = serializers.IntegerField(min_value=1, max_value=LARGEST_VERSION_NUMBER)


class DictionaryEntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = DictionaryEntry
        fields = ["id", "kind", "text", "language", "is_reviewed"]


class DictionaryQuery(serializers.Serializer):
    kind = serializers.ChoiceField(EntryKind.choices, default=EntryKind.NAME)
    q = serializers.CharField(allow_blank=True, default="", max_length=200)


class NewDictionaryEntriesSerializer(FileOrTextSerializer):
    kind = serializers.ChoiceField(EntryKind.choices, default=EntryKind.NAME)


class Trainings(Endpoint):
    @operation(lists=TrainingSerializer)
    def get(self) -> list[Training]:
        return trainings(self.user)


class Versions(Endpoint):
    @operation(lists=VersionSerializer)
    def get(self) -> QuerySet[ModelVersion]:
        return list_versions(self.user, self.kwargs["language"])

    @operation(gives=JobSerializer, status=202)
    def post(self) -> Job:
        """Retrain now."""
        return services.retrain_now(lead=self.user, language=self.kwargs["language"])


class TrainingEndpoint(Endpoint):
    def stored(self, **given: Any) -> Parts:
        require_lead(self.user)
        recipe = services.locked_recipe(self.kwargs["language"])
        return training_parts(recipe, live_version(recipe.language))


class LanguageRecipe(TrainingEndpoint):
    @operation(
        takes=RecipeSerializer,
        gives=JobSerializer,
        edits=TrainingEndpoint.stored,
        starts_job=True,
        status=202,
    )
    def put(self, **recipe: Any) -> Job:
        """Choose the method and its parameters, and retrain with them."""
        return services.set_recipe(lead=self.user, language=self.kwargs["language"], **recipe)


class Pin(TrainingEndpoint):
    @operation(takes=PinSerializer, edits=TrainingEndpoint.stored)
    def put(self, number: int) -> None:
        """Roll back: make this version live until the pin is released."""
        services.pin_version(lead=self.user, language=self.kwargs["language"], number=number)

    @operation(edits=TrainingEndpoint.stored)
    def delete(self) -> None:
        services.release_pin(lead=self.user, language=self.kwargs["language"])


class DictionaryEndpoint(Endpoint):
    @property
    def project(self) -> Project | None:
        if "project_id" not in self.kwargs:
            return None
        return get_project(self.user, self.kwargs["project_id"])


class Dictionary(DictionaryEndpoint):
    @operation(query=DictionaryQuery, lists=DictionaryEntrySerializer)
    def get(self, kind: str, q: str) -> QuerySet[DictionaryEntry]:
        return dictionary.list_entries(self.user, self.project, kind=kind, q=q)

    @operation(takes=NewDictionaryEntriesSerializer)
    def post(self, kind: str, **given: Any) -> None:
        texts = [listed.name for listed in names_in(**given)]
        dictionary.add_to_dictionary(user=self.user, project=self.project, kind=kind, texts=texts)


class OneDictionaryEntry(DictionaryEndpoint):
    @operation()
    def delete(self) -> None:
        dictionary.remove_from_dictionary(
            user=self.user, project=self.project, entry_id=self.kwargs["word_id"]
        )


class ProjectDictionary(Dictionary):
    """The entries of one project, for its experts."""


class ProjectDictionaryEntry(OneDictionaryEntry):
    """An entry of one project, for its experts."""
