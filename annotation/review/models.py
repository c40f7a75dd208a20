from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.documents.models import Requirement
from annotation.jobs.models import Job
from annotation.projects.models import Project
from counting.checks import Finding, Reason
from extraction.records import MAX_NAME_LENGTH, Span

NO_VERDICT = {"verdict": "", "reason": "", "target": None, "judged_by": None, "judged_at": None}
FROM_SEARCH = Q(is_labelled=False, confidence=None)
NAMES_DATA = Q(kind__in=["", "ILF", "EIF"])
REASON_CHOICES = [(reason.value, _(reason.message)) for reason in Reason]


class Decision(models.TextChoices):
    ACCEPTED = "accepted", _("Accepted")
    REJECTED = "rejected", _("Rejected")
    RENAMED = "renamed", _("Renamed")


class Verdict(models.TextChoices):
    CONFIRMED = "confirmed", _("Confirmed")
    REJECTED = "rejected", _("Rejected")
    CORRECTED = "corrected", _("Corrected")
    MERGED = "merged", _("Merged")


class SearchReason(models.TextChoices):
    """Why a name waits to be looked for in the whole text."""

    GIVEN = "given"
    BARE = "bare"
    SHELVED = "shelved"


class Judged(models.Model):
    """The developers' decision and the expert's verdict, on a name or on a transaction."""

    decision = models.CharField(max_length=10, choices=Decision.choices, blank=True)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    verdict = models.CharField(max_length=10, choices=Verdict.choices, blank=True)
    reason = models.CharField(max_length=20, choices=REASON_CHOICES, blank=True)
    note = models.TextField(blank=True)
    judged_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    judged_at = models.DateTimeField(null=True)

    is_listed: bool | models.BooleanField

    class Meta:
        abstract = True

    @property
    def is_claimed(self) -> bool:
        """The developers stand by it, having seen the suggestions."""
        return self.decision == Decision.ACCEPTED or (bool(self.is_listed) and not self.decision)


class ItemsInReview(models.Manager["ReviewItem"]):
    def get_queryset(self) -> models.QuerySet["ReviewItem"]:
        return super().get_queryset().filter(is_shelved=False)


class ReviewItem(Judged):
    """A name in one project.

    The name never changes: to correct or rename it is to point at another item.
    """

    project = models.ForeignKey(Project, models.CASCADE, related_name="items", db_index=False)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    key = models.CharField(max_length=MAX_NAME_LENGTH)
    is_listed = models.BooleanField(default=False, help_text="A developer listed or added it.")
    is_added = models.BooleanField(default=False, help_text="An expert added it.")
    is_searched = models.BooleanField(
        default=False, help_text="Its evidence is wherever the text has the name."
    )
    is_bare = models.BooleanField(
        default=False, help_text="It is searched for only until its own evidence returns."
    )
    search_due = models.CharField(max_length=10, choices=SearchReason.choices, blank=True)
    lapsed = models.JSONField(
        null=True, help_text="The verdict that it had until no requirement supported it."
    )

    is_shelved = models.BooleanField(
        default=False, help_text="Only passages out of scope name it, so it waits unseen."
    )

    renamed_to = models.ForeignKey(
        "self", models.DO_NOTHING, null=True, related_name="renamed_from"
    )

    target = models.ForeignKey(
        "self",
        models.DO_NOTHING,
        null=True,
        related_name="sources",
        help_text="The DF that this one belongs to.",
    )

    objects = ItemsInReview()
    with_shelved = models.Manager["ReviewItem"]()

    # `list_items` works these out from the evidence.
    confidence: float | None
    mentions: int
    # The board adds these.
    findings: list[Finding]
    in_baseline: tuple[str, bool] | None

    class Meta:
        ordering = ["key"]
        indexes = [models.Index(fields=["project", "verdict"], name="items_by_verdict")]
        constraints = [
            models.UniqueConstraint(fields=["project", "key"], name="one_item_per_name"),
            models.CheckConstraint(
                condition=Q(verdict="rejected") ^ Q(reason=""), name="rejection_has_reason"
            ),
            models.CheckConstraint(
                condition=~Q(verdict__in=["corrected", "merged"], target=None),
                name="correction_has_target",
            ),
        ]

    @property
    def counts_as(self) -> int | None:
        """The confirmed item of which this is a right name: itself, or the one that it is an alias
        of.
        """
        if self.verdict == Verdict.MERGED or self.reason == Reason.DUPLICATE:
            return self.target_id
        return self.pk if self.verdict == Verdict.CONFIRMED else None


class Evidence(models.Model):
    """A place where an item's name stands: labelled, suggested, or else found by searching."""

    item = models.ForeignKey(ReviewItem, models.CASCADE, related_name="evidence")
    requirement = models.ForeignKey(Requirement, models.CASCADE, related_name="evidence")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    is_labelled = models.BooleanField(default=False)
    confidence = models.FloatField(null=True, help_text="Set where the model suggested it.")
    usage = models.JSONField(
        null=True, help_text="Its verbs, source and fields. Null until a job has read them."
    )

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


def only_in_blind_rows() -> Q:
    """Names that no person has put forward, and that the model suggests only in blind rows."""
    evidence = Evidence.objects.filter(item=OuterRef("pk"))
    in_sight = evidence.filter(requirement__is_double=False)
    return Q(Exists(evidence), ~Exists(in_sight), verdict="", is_listed=False, is_added=False)


class ShelvedEvidence(models.Model):
    """Evidence in a requirement that is out of scope."""

    item = models.ForeignKey(ReviewItem, models.CASCADE, related_name="shelved_evidence")
    requirement = models.ForeignKey(Requirement, models.CASCADE, related_name="+")
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    usage = models.JSONField(null=True)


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
