import uuid

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.fields import OrderedJSONField
from annotation.projects.models import Project


class Document(models.Model):
    """A source of requirements. Each import of it is a version."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    name = models.CharField(max_length=255)

    class Meta:
        ordering = ["id"]

    def position_of(self, index: int) -> int:
        """Each document has a range of its own, so a new version never renumbers the others."""
        return self.pk * 10**7 + index


class ImportState(models.TextChoices):
    DRAFT = "draft", _("Not imported yet")
    DONE = "done", _("Imported")
    UNDONE = "undone", _("Undone")


def upload_path(instance: "Import", name: str) -> str:
    return f"uploads/{uuid.uuid4().hex}"


class Import(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="imports")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=upload_path)
    options = models.JSONField(default=dict, help_text="How to read the file.")
    preview = OrderedJSONField(null=True)
    state = models.CharField(max_length=10, choices=ImportState.choices, default=ImportState.DRAFT)
    finished_at = models.DateTimeField(null=True)
    changes = models.JSONField(
        default=dict, help_text="How many rows were added, changed, removed and unchanged."
    )
    moves = OrderedJSONField(
        default=dict, help_text="Where unchanged rows stood before, for undoing."
    )

    class Meta:
        ordering = ["-id"]


class State(models.TextChoices):
    OPEN = "open", _("To label")
    DONE = "done", _("Done")
    DISPUTED = "disputed", _("In dispute")


class RequirementQuerySet(models.QuerySet["Requirement"]):
    def current(self) -> "RequirementQuerySet":
        return self.filter(is_current=True)


class Requirement(models.Model):
    """One version of a requirement.

    Its text never changes: new text is a new row that names its `previous`.
    """

    project = models.ForeignKey(
        Project, models.CASCADE, related_name="requirements", db_index=False
    )
    added_by = models.ForeignKey(Import, models.CASCADE, related_name="added")
    retired_by = models.ForeignKey(
        Import, models.DO_NOTHING, null=True, related_name="retired", db_index=False
    )
    previous = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="+", db_index=False
    )
    is_current = models.BooleanField(
        default=False, help_text="False until its import is complete, and once retired."
    )

    text = models.TextField()
    language = models.CharField(max_length=2)
    key = models.TextField(blank=True, help_text="The id that the user's file gives it.")
    module = models.TextField(blank=True)
    place = models.TextField(blank=True, help_text="Where it stands in that file.")
    columns = OrderedJSONField(default=dict, help_text="The file's other columns, kept for export.")
    position = models.BigIntegerField()

    state = models.CharField(max_length=10, choices=State.choices, default=State.OPEN)
    finished_by = models.ForeignKey(
        User, models.PROTECT, null=True, related_name="+", db_index=False
    )
    is_double = models.BooleanField(
        default=False, help_text="It waits for two experts to label it, blind."
    )
    is_touched = models.BooleanField(default=False, help_text="Someone has labelled or judged it.")
    priority = models.FloatField(
        default=0, help_text="How much the model expects to learn from it."
    )

    objects = RequirementQuerySet.as_manager()

    class Meta:
        ordering = ["position"]
        indexes = [
            models.Index(fields=["project", "position"], name="reading_order"),
            models.Index(
                fields=["project", "state", "-priority", "position"],
                condition=Q(is_current=True),
                name="work_order",
            ),
            models.Index(fields=["project", "state", "finished_by", "is_current"], name="progress"),
            models.Index(
                fields=["retired_by"], condition=Q(retired_by__isnull=False), name="retired_rows"
            ),
            models.Index(
                fields=["previous"], condition=Q(previous__isnull=False), name="changed_rows"
            ),
        ]

    @property
    def title(self) -> str:
        return self.key or f"#{self.position % 10**7 + 1}"

    @property
    def is_changed(self) -> bool:
        """Its text is new since it was last labelled, so it needs another look."""
        return self.previous_id is not None and self.state != State.DONE
