from django.db import models

from annotation.accounts.models import User
from annotation.documents.models import Requirement
from annotation.projects.models import Project


class Hold(models.Model):
    """Keeps a requirement for one expert: for a while when it was handed out, for good when it was
    assigned.
    """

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


class BulkEdit(models.Model):
    """A change to every occurrence of a name, kept so that it can be undone as one step."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="bulk_edits")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.TextField()
    changes = models.JSONField(
        help_text="By requirement: if it was finished; spans, then dismissals, added and removed."
    )
