import uuid

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.fields import OrderedJSONField
from annotation.projects.models import Project

# A requirement's position is its document's id times this, plus its number in the document.
POSITIONS_PER_DOCUMENT = 10**7


class Document(models.Model):
    """A source of requirements. Each import of it is a version."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="documents")
    name = models.CharField(max_length=255)

    class Meta:
        ordering = ["id"]

    def position_of(self, index: int) -> int:
        """The position of the document's requirement with this number.

        Each document has a range of its own, so a new version never renumbers the others.
        """
        return self.pk * POSITIONS_PER_DOCUMENT + index


class ImportState(models.TextChoices):
    DRAFT = "draft", _("Not imported yet")
    DONE = "done", _("Imported")
    UNDONE = "undone", _("Undone")


def upload_path(instance: "Import", name: str) -> str:
    return f"uploads/{uuid.uuid4().hex}"


class Import(models.Model):
    """An uploaded file. Once it is imported, it is one version of a document."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    document = models.ForeignKey(Document, models.CASCADE, null=True, related_name="imports")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    name = models.CharField(max_length=255)
    file = models.FileField(upload_to=upload_path)
    options = models.JSONField(default=dict, help_text="How to read the file.")
    names_project = models.BooleanField(
        default=False, help_text="Its project was made for it, and is to take its title."
    )
    preview = OrderedJSONField(null=True)
    state = models.CharField(max_length=10, choices=ImportState.choices, default=ImportState.DRAFT)
    finished_at = models.DateTimeField(null=True)
    undone_at = models.DateTimeField(null=True)
    scoped_at = models.DateTimeField(null=True, help_text="When an expert last changed its scope.")
    changes = models.JSONField(
        default=dict, help_text="How many rows were added, changed, removed and unchanged."
    )
    moves = OrderedJSONField(
        default=dict, help_text="Where unchanged rows stood before, for undoing."
    )

    class Meta:
        ordering = ["-id"]


class State(models.TextChoices):
    """How far the labelling of a requirement has come."""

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
        default=False,
        help_text="False until its import is complete, while out of scope, and once retired.",
    )
    is_out_of_scope = models.BooleanField(
        default=False, help_text="Only the mark on its passage keeps it from being current."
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
    undone_revision = models.PositiveIntegerField(
        db_default=0,
        default=0,
        help_text="Where revisions go on from once undoing has removed an annotation.",
    )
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
        """Its id in the user's file, or else its number in its document, such as "#12"."""
        return self.key or f"#{self.position % POSITIONS_PER_DOCUMENT + 1}"

    @property
    def is_changed(self) -> bool:
        """Its text is new since it was last labelled, so it needs another look."""
        return self.previous_id is not None and self.state != State.DONE


class TextFilter(models.Model):
    """Tells which words a batch of requirements may hold. `text_filters.py` says how."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    version = models.ForeignKey(Import, models.CASCADE, related_name="text_filters")
    first_id = models.BigIntegerField(help_text="The lowest id of its requirements.")
    last_id = models.BigIntegerField(help_text="The highest.")
    bits = models.BinaryField()


class StoredPassage(models.Model):
    """One piece of one version of a document. Each version has all its passages, in order."""

    version = models.ForeignKey(Import, models.CASCADE, related_name="passages", db_index=False)
    index = models.PositiveIntegerField()
    requirement = models.ForeignKey(Requirement, models.CASCADE, null=True, related_name="passages")

    kind = models.CharField(max_length=20)
    own_text = models.TextField(null=True, help_text="Null where it is its requirement's text.")
    place = OrderedJSONField(help_text="The fields of a `Place` that apply.")
    headings = OrderedJSONField()
    level = models.PositiveIntegerField()
    name = models.TextField(blank=True)
    parts = OrderedJSONField(help_text="`[label, text]` pairs.")

    in_scope = models.BooleanField()
    read_in_scope = models.BooleanField(help_text="Its scope as the file was read.")
    left_with = models.PositiveIntegerField(
        null=True, help_text="The number of the section with which it was taken out of scope."
    )

    class Meta:
        ordering = ["index"]
        constraints = [
            models.UniqueConstraint(fields=["version", "index"], name="one_passage_per_index")
        ]

    @property
    def text(self) -> str:
        if self.own_text is None and self.requirement:
            return self.requirement.text
        return self.own_text or ""


class Section(models.Model):
    """One entry in a version's outline: the passages from `first` to `last`, by their indexes."""

    version = models.ForeignKey(Import, models.CASCADE, related_name="sections", db_index=False)
    number = models.PositiveIntegerField(help_text="Its place in the outline, from 0.")
    depth = models.PositiveIntegerField(help_text="From 1.")
    title = models.TextField()
    first = models.PositiveIntegerField()
    last = models.PositiveIntegerField()
    mark = models.BooleanField(
        null=True, help_text="The scope that an expert gave it, for what later versions add to it."
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["version", "number"], name="one_section_per_number")
        ]

    @property
    def passages(self) -> models.QuerySet[StoredPassage]:
        return StoredPassage.objects.filter(
            version=self.version_id, index__range=(self.first, self.last)
        )
