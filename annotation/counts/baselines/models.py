"""An application's baseline is a pile of layers: an imported sheet, and the signed counts on it.

A layer is written unseen, in short batches. One UPDATE then lays it on the pile, or takes it off.
"""

from django.db import models

from annotation.accounts.models import User
from annotation.projects.models import Application, Project
from annotation.review.functions.models import Function


class BaselineFunction(models.Model):
    """A function that an application has or had. Its topmost entry says what it is."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="functions")

    class Meta:
        ordering = ["id"]


class BaselineLayer(models.Model):
    """All that one sheet, or one signed version of a count, says of the application."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="layers")
    project = models.ForeignKey(
        Project, models.CASCADE, null=True, related_name="layers", help_text="None for a sheet."
    )
    revision = models.PositiveIntegerField(default=0, help_text="That of its sheet or count.")
    place = models.PositiveIntegerField(
        null=True,
        help_text="The revision at which it lies. A new version takes the first one's place.",
    )
    begun_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["place", "revision"]


class BaselineEntry(models.Model):
    """A function as one layer leaves it. Nothing in it may tell of the requirements."""

    layer = models.ForeignKey(BaselineLayer, models.CASCADE, related_name="entries")
    function = models.ForeignKey(
        BaselineFunction, models.CASCADE, related_name="entries", db_index=False
    )
    source = models.ForeignKey(
        Function,
        models.SET_NULL,
        null=True,
        related_name="delivered",
        help_text="The row of the signed count.",
    )
    is_new = models.BooleanField(default=False, help_text="The layer's project added it.")
    is_gone = models.BooleanField(default=False, help_text="The layer's project deleted it.")

    name = models.TextField()
    kind = models.CharField(max_length=3)
    module = models.TextField(blank=True)
    complexity = models.CharField(max_length=10, blank=True)
    dets = models.PositiveIntegerField(null=True)
    refs = models.PositiveIntegerField(null=True)
    owner = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["function", "layer"], name="one_entry_per_layer")
        ]


class BaselineName(models.Model):
    """A name by which one layer knows a function. A layer that only mentions it has these too."""

    layer = models.ForeignKey(BaselineLayer, models.CASCADE, related_name="names", db_index=False)
    function = models.ForeignKey(BaselineFunction, models.CASCADE, related_name="names")
    text = models.TextField()
    key = models.TextField()
    stem = models.CharField(max_length=32)

    class Meta:
        indexes = [models.Index(fields=["layer", "stem"], name="baseline_names_by_stem")]


class BaselineSheet(models.Model):
    """An imported count sheet, which replaces all that the application had before it."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="sheets")
    revision = models.PositiveIntegerField(
        help_text="Its place among the application's sheets and signed counts."
    )
    name = models.CharField(max_length=255)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    warnings = models.JSONField(default=list)

    class Meta:
        ordering = ["revision"]


class Baseline(models.Model):
    """An application's pile as a whole. Whoever moves the pile locks this row."""

    application = models.OneToOneField(
        Application, models.CASCADE, primary_key=True, related_name="baseline"
    )
    revision = models.PositiveIntegerField(
        default=0, help_text="Rises whenever the baseline moves."
    )


class VerbMeaning(models.Model):
    """A team's own meaning for a verb, in place of the standard lists'."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="verbs")
    verb = models.CharField(max_length=50)
    action = models.CharField(max_length=10)

    class Meta:
        ordering = ["verb"]
        constraints = [
            models.UniqueConstraint(fields=["application", "verb"], name="one_meaning_per_verb")
        ]
