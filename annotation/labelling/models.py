from django.db import models

from annotation.accounts.models import User
from annotation.documents.models import Requirement
from annotation.jobs.models import Job
from annotation.projects.models import Project


class Hold(models.Model):
    """Keeps a requirement for one expert: for a while if handed out, for good if assigned."""

    requirement = models.ForeignKey(
        Requirement, models.CASCADE, related_name="holds", db_index=False
    )
    project = models.ForeignKey(Project, models.CASCADE, related_name="holds", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    until = models.DateTimeField(null=True)
    is_served = models.BooleanField(
        default=False, help_text="They gave their blind opinion; it waits for a second."
    )

    class Meta:
        indexes = [models.Index(fields=["project", "user"], name="holds_of_person")]
        constraints = [models.UniqueConstraint(fields=["requirement", "user"], name="one_hold")]


class BulkAction(models.TextChoices):
    LABEL = "label"
    REJECT = "reject"
    CLOSE = "close"


class BulkEdit(models.Model):
    """A change to many rows that is undone as one: to every occurrence of a name, or by closing."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="bulk_edits")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    action = models.CharField(max_length=10, choices=BulkAction.choices, default=BulkAction.LABEL)
    name = models.TextField(blank=True)
    skip = models.JSONField(default=list, help_text="The ids of the rows to leave alone.")

    # Set by the service that starts it, unless the work is done already.
    job: Job | None = None


class UndoStep(models.Model):
    """One write of one annotation, with all that is needed to take it back."""

    requirement = models.ForeignKey(Requirement, models.CASCADE, related_name="undo_steps")
    edit = models.ForeignKey(BulkEdit, models.CASCADE, null=True, related_name="steps")
    by = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    at = models.DateTimeField(auto_now_add=True)
    is_blind = models.BooleanField(default=False)
    before = models.JSONField(help_text="The spans, the dismissed spans, and if it was finished.")
    after = models.JSONField(help_text="The same.")
    kept = models.JSONField(
        null=True, help_text="The author, state and holds from before. Version 0.1 kept none."
    )


class StoredPrecedent(models.Model):
    """A `Precedent`, which follows from a current row's shared annotation and its suggestions."""

    requirement = models.ForeignKey(Requirement, models.CASCADE, related_name="+")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    anchor = models.TextField()
    spelling = models.TextField()
    is_label = models.BooleanField()
    chance = models.FloatField()
    before = models.TextField()
    after = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["project", "anchor", "id"], name="latest_precedents")]
