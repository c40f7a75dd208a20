from django.db import models

from annotation.accounts.models import User
from annotation.projects.models import Application


class BaselineFunction(models.Model):
    """One function of an application's baseline.

    Signing a count or importing a sheet writes them all again.
    """

    application = models.ForeignKey(Application, models.CASCADE, related_name="functions")
    name = models.TextField()
    kind = models.CharField(max_length=3)
    aliases = models.JSONField(default=list)
    details = models.JSONField(default=dict, help_text="Its DETs, RETs or FTRs, owner and modules.")

    class Meta:
        ordering = ["id"]


class BaselineSheet(models.Model):
    """An imported count sheet, which replaces all that the application had before it."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="sheets")
    revision = models.PositiveIntegerField(
        help_text="Its place among the application's sheets and signed counts."
    )
    name = models.CharField(max_length=255)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    functions = models.JSONField()
    warnings = models.JSONField(default=list)

    class Meta:
        ordering = ["revision"]


class Baseline(models.Model):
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
