import uuid

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.documents.models import Requirement
from annotation.projects.models import Project
from extraction.evaluation.scores import Score


class Recipe(models.Model):
    """How one language's models are trained."""

    language = models.CharField(max_length=2, primary_key=True)
    method = models.CharField(max_length=20, default="auto")
    parameters = models.JSONField(
        default=dict, help_text="Only those that differ from the method's defaults."
    )
    is_pinned = models.BooleanField(
        default=False, help_text="The live version stays live until it is released."
    )
    has_encoder = models.BooleanField(
        default=False, help_text="The workers have the encoder, and projects were told so."
    )


def model_path(instance: "ModelVersion", name: str) -> str:
    return f"models/{uuid.uuid4().hex}.zip"


class ModelVersion(models.Model):
    """A trained model.

    While a language has no live version, the starter model makes its suggestions.
    """

    language = models.CharField(max_length=2)
    number = models.PositiveIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)
    summary = models.JSONField(
        help_text="Method, parameters, what it learned from, stages and held-out counts."
    )
    projects = models.ManyToManyField(Project, related_name="model_versions")
    file = models.FileField(upload_to=model_path, help_text="Empty once pruned.")
    trial = models.FileField(
        upload_to=model_path, help_text="The same recipe without the held-out rows."
    )
    is_live = models.BooleanField(default=False)
    was_held_back = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.UniqueConstraint(fields=["language", "number"], name="one_version_per_number"),
            models.UniqueConstraint(
                fields=["language"], condition=Q(is_live=True), name="one_live_version"
            ),
        ]

    def has_opted_out_project(self) -> bool:
        """It learned from a project that no longer trains, so it may not be live."""
        return self.projects.filter(trains=False).exists()

    @property
    def held_out(self) -> Score | None:
        counts = self.summary.get("held_out")
        return Score(counts["tp"], counts["fp"], counts["fn"]) if counts else None

    @property
    def starter_held_out(self) -> Score | None:
        """The starter model's score on the same rows. Versions from before 0.3 have none."""
        counts = (self.summary.get("held_out") or {}).get("starter")
        return Score(**counts) if counts else None


class Suggestions(models.Model):
    """All that one model suggests for one requirement. Being one row, it is replaced whole."""

    requirement = models.OneToOneField(
        Requirement, models.CASCADE, primary_key=True, related_name="suggestions"
    )
    version = models.ForeignKey(
        ModelVersion, models.PROTECT, null=True, related_name="+", db_index=False
    )
    had_encoder = models.BooleanField(
        default=False, help_text="The encoder was installed when they were made."
    )
    spans = models.JSONField(help_text="`[start, end, confidence]` triples.")
    confidence = models.FloatField(null=True, help_text="The lowest of them.")
    runners_up = models.JSONField(
        default=list, help_text="Triples that the model weighed and did not suggest."
    )
    priority = models.FloatField()
    fair_version = models.ForeignKey(
        ModelVersion, models.PROTECT, null=True, related_name="+", db_index=False
    )
    fair_spans = models.JSONField(
        null=True, help_text="The last ones made before anyone labelled or judged the row."
    )


class EntryKind(models.TextChoices):
    NAME = "name", _("Past DF names")
    WORD = "word", _("Business words")


class DictionaryEntry(models.Model):
    """A past DF name for the language model, or a word that the tokeniser must keep whole."""

    kind = models.CharField(max_length=4, choices=EntryKind.choices)
    text = models.CharField(max_length=200)
    key = models.CharField(max_length=200)
    language = models.CharField(max_length=2)
    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="dictionary")
    is_reviewed = models.BooleanField(
        default=False, help_text="It came from closing the project's review."
    )

    class Meta:
        ordering = ["key", "id"]
        indexes = [models.Index(fields=["kind", "key"])]
