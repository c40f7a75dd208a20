from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.documents.models import Requirement
from annotation.jobs.models import Job
from annotation.projects.models import Project
from annotation.review.functions.models import CAME_WITH_A_MERGE, Function, Step, Verdict
from counting.checks import Reason
from extraction.records import MAX_NAME_LENGTH, Span

# Mentions that only a search of the text found.
FROM_SEARCH = Q(is_labelled=False, confidence=None)
# Entries of the developers' lists as these now stand, and entries that name a file.
IS_HANDED_IN = Q(handover__isnull=False, is_replaced=False)
NAMES_DATA = Q(kind__in=["", "ILF", "EIF"])


class NameRole(models.TextChoices):
    """What a name is to its file."""

    NAME = "name", _("Its name")
    ALIAS = "alias", _("Another name")
    MISNOMER = "misnomer", _("A wrong name")
    SUBGROUP = "subgroup", _("Subgroup (RET)")
    FIELD = "field", _("Field (DET)")


RIGHT_ROLES = (NameRole.NAME, NameRole.ALIAS)
# These stand for the whole file, rightly or not.
WHOLE_ROLES = (*RIGHT_ROLES, NameRole.MISNOMER)
PART_REASONS: dict[str, str] = {
    NameRole.SUBGROUP: Reason.SUBGROUP.value,
    NameRole.FIELD: Reason.ATTRIBUTE.value,
}


class Name(models.Model):
    """A name of data in one project. It belongs to one logical file at most.

    Its text never changes. Its verdict follows from its file's, and from its role there.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="names", db_index=False)
    text = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=MAX_NAME_LENGTH)
    file = models.ForeignKey(Function, models.SET_NULL, null=True, related_name="names")
    role = models.CharField(max_length=10, choices=NameRole.choices, blank=True)
    is_placed = models.BooleanField(
        default=False, help_text="An expert put it where it is, so no draft may move it."
    )
    placed_in = models.ForeignKey(Step, models.SET_NULL, null=True, related_name="+")
    came_from = models.ForeignKey(
        Function, models.SET_NULL, null=True, related_name="+", help_text=CAME_WITH_A_MERGE
    )

    is_listed = models.BooleanField(default=False, help_text="A developer listed or added it.")
    is_added = models.BooleanField(default=False, help_text="An expert added it.")
    is_searched = models.BooleanField(
        default=False, help_text="Its mentions are wherever the text has it."
    )
    is_bare = models.BooleanField(
        default=False, help_text="It is searched for only until it is labelled or suggested."
    )
    is_search_due = models.BooleanField(default=False)

    # `visible_names` adds these.
    confidence: float | None
    own_name_id: int | None

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(fields=["project", "key"], name="one_item_per_name"),
        ]

    @property
    def verdict(self) -> str:
        """The verdict that follows for this name from its file's, and from its role there."""
        file = self.file
        if file is None or file.has_lapsed:
            return ""
        if self.role in PART_REASONS:
            # A verdict on a file takes in its drafted subgroups, but not its drafted fields.
            is_judged = self.is_placed or (self.role == NameRole.SUBGROUP and file.verdict)
            return Verdict.REJECTED if is_judged else ""
        if self.role == NameRole.MISNOMER:
            return Verdict.CORRECTED
        if self.role == NameRole.ALIAS and file.verdict != Verdict.REJECTED:
            return Verdict.MERGED if file.verdict or self.is_placed else ""
        return file.verdict

    @property
    def reason(self) -> str:
        if self.file is None or self.verdict != Verdict.REJECTED:
            return ""
        return PART_REASONS.get(self.role, self.file.reason)

    @property
    def merged_file(self) -> Function | None:
        """The file whose own name this was, until that file was merged into another."""
        if self.came_from and self.came_from.key == self.key:
            return self.came_from
        return None

    @property
    def counts_as(self) -> int | None:
        """The id of the confirmed file of which this is a right name."""
        if self.file and self.role in RIGHT_ROLES and self.file.verdict and self.file.is_counted:
            return self.file_id
        return None


class Mention(models.Model):
    """A place where a name stands: labelled, suggested, or else found by searching."""

    name = models.ForeignKey(Name, models.CASCADE, related_name="mentions")
    requirement = models.ForeignKey(Requirement, models.CASCADE, related_name="mentions")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    is_labelled = models.BooleanField(default=False)
    confidence = models.FloatField(null=True, help_text="Set where the model suggested it.")

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(start__lt=F("end")), name="evidence_is_not_empty")
        ]

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_searched(self) -> bool:
        return not self.is_labelled and self.confidence is None


def is_mentioned() -> Exists:
    """A filter that keeps the names with any mention."""
    return Exists(Mention.objects.filter(name=OuterRef("pk")))


class Handover(models.Model):
    """A developer's handing in of their list, which is also when they first see suggestions."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="handovers")
    developer = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    is_blind = models.BooleanField(help_text="They had no way to see suggestions before it.")

    # Set by the service that makes it, unless its names are on the board already.
    job: Job | None = None


class ClaimSheet(models.Model):
    """A count sheet that a developer uploaded as their list."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="claim_sheets")
    developer = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.CharField(max_length=255)
    rules = models.CharField(max_length=40, blank=True, help_text="The rule set that it names.")
    warnings = models.JSONField(default=list)
    adds = models.BooleanField(
        default=False, help_text="It adds to the developer's earlier sheets, and replaces none."
    )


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
    function = models.ForeignKey(
        Function, models.SET_NULL, null=True, related_name="entries", help_text="Once handed in."
    )
    is_replaced = models.BooleanField(
        default=False, help_text="A later sheet stands in its sheet's place. It is still scored."
    )

    class Meta:
        ordering = ["id"]
