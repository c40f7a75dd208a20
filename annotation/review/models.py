from django.db import models
from django.db.models import Q

from annotation.accounts.models import User
from annotation.projects.models import Project
from annotation.requirements.models import Requirement
from extraction.records import MAX_NAME_LENGTH

NAMES_DATA = Q(kind__in=["", "ILF", "EIF"])


class Closure(models.Model):
    """What closing a review changed, so that reopening can take it back. The evidence stays as it was judged."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    labels_before = models.JSONField(
        help_text="By requirement: its spans, and whether it was finished."
    )


class Handover(models.Model):
    """A developer's handing in of their list, which is also when they first see suggestions."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="handovers")
    developer = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    is_blind = models.BooleanField(help_text="They had no way to see suggestions before it.")


class ClaimSheet(models.Model):
    """A count sheet that a developer uploaded as their list."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="claim_sheets")
    developer = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.CharField(max_length=255)
    rules = models.CharField(max_length=40, blank=True, help_text="The rule set that it names.")
    warnings = models.JSONField(default=list)


class ListEntry(models.Model):
    """A name on a developer's own list. It is a draft until it has a handover."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="entries")
    developer = models.ForeignKey(User, models.PROTECT, related_name="+")
    handover = models.ForeignKey(Handover, models.CASCADE, null=True, related_name="entries")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    requirement = models.ForeignKey(Requirement, models.SET_NULL, null=True, related_name="entries")
    kind = models.CharField(
        max_length=3, blank=True, help_text="ILF, EIF, EI, EO or EQ, if the developer gave one."
    )
    claim = models.JSONField(
        null=True, help_text="With a type: the whole function, as `counting.stored` writes it."
    )
    sheet = models.ForeignKey(ClaimSheet, models.CASCADE, null=True, related_name="entries")

    class Meta:
        ordering = ["id"]
