from collections.abc import Iterable

from django.db import models
from django.db.models import Q
from django.db.models.functions import Left
from django.db.models.lookups import Exact
from django.utils.translation import gettext_lazy as _

from annotation.accounts.events import action_choices
from annotation.accounts.models import User
from annotation.documents.models import StoredPassage
from annotation.projects.models import Project
from counting.checks import Reason
from counting.functions import Change, Kind, Reuse

REASON_CHOICES = [(reason.value, _(reason.message)) for reason in Reason]
FILE_KINDS = [Kind.ILF.value, Kind.EIF.value]
# No name of a module holds one, since a name is one line.
MODULE_SEPARATOR = "\n"
CAME_WITH_A_MERGE = "The merged function that brought it, and would take it away again."


def split_module(module: str) -> tuple[str, ...]:
    """Splits the `module` column into its names, outermost first."""
    return tuple(module.split(MODULE_SEPARATOR)) if module else ()


class Decision(models.TextChoices):
    """What the developers say of a function."""

    ACCEPTED = "accepted", _("Accepted")
    REJECTED = "rejected", _("Rejected")
    RENAMED = "renamed", _("Renamed")


class Verdict(models.TextChoices):
    """What an expert says of a function."""

    CONFIRMED = "confirmed", _("Confirmed")
    REJECTED = "rejected", _("Rejected")
    CORRECTED = "corrected", _("Corrected")
    MERGED = "merged", _("Merged")


DECISION_LABELS = dict(Decision.choices)
VERDICT_LABELS = dict(Verdict.choices)
REASON_LABELS = dict(REASON_CHOICES)


class Origin(models.TextChoices):
    DRAFT = "draft", _("Draft")
    DEVELOPER = "developer", _("Developer")
    EXPERT = "expert", _("Expert")
    BASELINE = "baseline", _("Baseline")


class Support(models.TextChoices):
    """Whether the documents ask for a function."""

    UNKNOWN = "", _("No evidence")
    PRESENT = "present", _("In the documents")
    OUT_OF_SCOPE = "out-of-scope", _("Only in passages that are out of scope")
    LOST = "lost", _("No longer in the documents")


SET_ASIDE = (Support.OUT_OF_SCOPE, Support.LOST)

IS_FILE = Q(kind__in=FILE_KINDS)
IS_COUNTED = ~Q(support__in=SET_ASIDE) & (
    Q(verdict=Verdict.CONFIRMED) | Q(verdict="", is_perhaps=False)
)
# A function that the documents have lost must not be paid for on an old verdict.
HAS_LAPSED = Q(verdict=Verdict.CONFIRMED, support=Support.LOST)
# What the baseline has and the project only mentions is worth 0, and needs no verdict.
IS_OPEN = IS_COUNTED & Q(verdict="") & ~Q(change=Change.UNCHANGED.value)
IS_WAITING = IS_OPEN | HAS_LAPSED
IS_CLAIMED = Q(decision__in=[Decision.ACCEPTED, Decision.RENAMED]) | Q(decision="", is_listed=True)
IS_UNTOUCHED = Q(origin=Origin.DRAFT, verdict="", decision="", is_listed=False, proposed={})


# An expert has set or counted the files that the transaction uses.
HAS_GIVEN_USES = Q(refs_are_listed=True) | Q(proposed__has_key="uses")


class FunctionQuerySet(models.QuerySet["Function"]):
    def files(self) -> "FunctionQuerySet":
        return self.filter(IS_FILE)

    def transactions(self) -> "FunctionQuerySet":
        return self.exclude(IS_FILE)

    def with_stems(self, stems: Iterable[str]) -> "FunctionQuerySet":
        """Those with any of these stems, by id.

        For the documents' order, SQLite would read the whole project.
        """
        return self.filter(stem__in=list(stems)).order_by("pk")

    def counted(self) -> "FunctionQuerySet":
        """The rows of the count. The draft's are among them until an expert rejects them."""
        return self.filter(IS_COUNTED)

    def waiting(self) -> "FunctionQuerySet":
        """Those that need a verdict before the count can be signed."""
        return self.filter(IS_WAITING)

    def in_module(self, module: str) -> "FunctionQuerySet":
        """Those in a module, as the column writes it, or in one under it."""
        # `startswith` would ignore case on SQLite.
        inner = module + MODULE_SEPARATOR
        return self.filter(Q(module=module) | Q(Exact(Left("module", len(inner)), inner)))

    def untouched(self) -> "FunctionQuerySet":
        """Those that nobody has acted on, which a new draft may change."""
        return self.filter(IS_UNTOUCHED)


class Function(models.Model):
    """A logical file or a transaction in one project."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="functions", db_index=False)
    kind = models.CharField(max_length=3)
    name = models.TextField()
    key = models.TextField(help_text="Its name, whatever the case or width.")
    stem = models.CharField(max_length=32, help_text="Equal for likely names of one function.")
    description = models.TextField(blank=True)
    module = models.TextField(blank=True, help_text="Outermost first, one on a line.")
    position = models.BigIntegerField(help_text="Its place in the order of the documents.")

    change = models.CharField(max_length=10, default=Change.ADDED.value)
    reuse = models.CharField(max_length=10, default=Reuse.LOW.value)
    reuse_factor = models.CharField(max_length=40, blank=True, help_text="A sheet's own.")
    complexity = models.CharField(
        max_length=10, blank=True, help_text="As someone stated it. DETs and refs overrule it."
    )
    dets = models.PositiveIntegerField(null=True)
    refs = models.PositiveIntegerField(null=True, help_text="RETs or FTRs.")
    fields = models.JSONField(default=list, help_text="The names of its DETs.")
    dets_are_listed = models.BooleanField(default=False, help_text="`dets` follows `fields`.")
    refs_are_listed = models.BooleanField(
        default=False, help_text="`refs` follows its subgroups, or the files that it uses."
    )
    owner = models.TextField(blank=True, help_text="Of an EIF: the system that keeps it.")
    remarks = models.TextField(blank=True)
    proposed = models.JSONField(
        default=dict, help_text="For each thing that an expert has changed, what it was at first."
    )

    origin = models.CharField(max_length=10, choices=Origin.choices)
    confidence = models.FloatField(null=True)
    is_perhaps = models.BooleanField(
        default=False, help_text="It is less likely, and is not counted unless it is confirmed."
    )
    drafted_name = models.TextField(blank=True, help_text="Empty if no draft has had it.")
    drafted_kind = models.CharField(max_length=3, blank=True)
    is_scored = models.BooleanField(
        default=False, help_text="A draft counted it before anyone had labelled or judged it."
    )
    support = models.CharField(max_length=12, choices=Support.choices, blank=True)

    baseline = models.ForeignKey(
        "annotation.BaselineFunction", models.SET_NULL, null=True, related_name="+", db_index=False
    )
    dets_before = models.PositiveIntegerField(null=True)
    refs_before = models.PositiveIntegerField(null=True)

    is_listed = models.BooleanField(default=False, help_text="A developer listed or added it.")
    decision = models.CharField(max_length=10, choices=Decision.choices, blank=True)
    decided_name = models.TextField(blank=True, help_text="What the developers renamed it to.")
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    verdict = models.CharField(max_length=10, choices=Verdict.choices, blank=True)
    reason = models.CharField(max_length=20, choices=REASON_CHOICES, blank=True)
    note = models.TextField(blank=True)
    target = models.ForeignKey(
        "self",
        models.DO_NOTHING,
        null=True,
        related_name="sources",
        help_text="The function that it was merged into, or is a part of.",
    )
    merge_notes = models.JSONField(
        null=True, help_text="While it is merged: what else changed, as `MergeNotes` has it."
    )
    judged_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    judged_at = models.DateTimeField(null=True)
    kept_despite = models.JSONField(
        default=list, help_text="The rules whose findings an expert has overruled."
    )

    objects = FunctionQuerySet.as_manager()

    class Meta:
        db_table = "annotation_project_function"
        ordering = ["position", "id"]
        indexes = [
            models.Index(fields=["project", "position"], name="functions_in_order"),
            models.Index(fields=["project", "stem"], name="functions_by_stem"),
            models.Index(fields=["project", "verdict"], name="functions_by_verdict"),
            models.Index(fields=["baseline", "project"], name="functions_by_baseline"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(verdict="rejected") ^ Q(reason=""), name="rejected_for_a_reason"
            ),
            models.CheckConstraint(
                condition=~Q(verdict__in=["corrected", "merged"], target=None),
                name="merged_into_a_target",
            ),
        ]

    # Django's `get_verdict_display` and its like translate every choice at each call.
    @property
    def decision_label(self) -> str:
        return str(DECISION_LABELS.get(self.decision, ""))

    @property
    def verdict_label(self) -> str:
        return str(VERDICT_LABELS.get(self.verdict, ""))

    @property
    def reason_label(self) -> str:
        return str(REASON_LABELS.get(self.reason, ""))

    @property
    def is_file(self) -> bool:
        return self.kind in FILE_KINDS

    @property
    def modules(self) -> tuple[str, ...]:
        return split_module(self.module)

    @property
    def is_counted(self) -> bool:
        if self.support in SET_ASIDE:
            return False
        if self.verdict:
            return self.verdict == Verdict.CONFIRMED
        return not self.is_perhaps

    @property
    def has_lapsed(self) -> bool:
        return self.verdict == Verdict.CONFIRMED and self.support == Support.LOST

    @property
    def is_waiting(self) -> bool:
        is_open = self.is_counted and not self.verdict and self.change != Change.UNCHANGED
        return is_open or self.has_lapsed

    @property
    def is_untouched(self) -> bool:
        is_acted_on = self.verdict or self.decision or self.is_listed or self.proposed
        return self.origin == Origin.DRAFT and not is_acted_on

    @property
    def is_claimed(self) -> bool:
        """Whether the developers stand by it, having seen the suggestions."""
        if self.decision:
            return self.decision != Decision.REJECTED
        return self.is_listed


class Use(models.Model):
    """A transaction reads a file, or writes it."""

    transaction = models.ForeignKey(Function, models.CASCADE, related_name="uses", db_index=False)
    file = models.ForeignKey(Function, models.CASCADE, related_name="used_by")
    writes = models.BooleanField()
    writes_by_merge = models.BooleanField(
        default=False, db_default=False, help_text="It only read until a merge brought a write."
    )
    came_from = models.ForeignKey(
        Function, models.SET_NULL, null=True, related_name="+", help_text=CAME_WITH_A_MERGE
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["transaction", "file"], name="one_use_per_file")
        ]


# A function's own evidence comes before what a merge brought. In each, the best has the lowest id.
BEST_EVIDENCE_FIRST = (models.Case(models.When(came_from=None, then=0), default=1), "pk")


class Evidence(models.Model):
    """A passage that a function rests on. To choose among them, order by `BEST_EVIDENCE_FIRST`."""

    function = models.ForeignKey(Function, models.CASCADE, related_name="evidence")
    passage = models.ForeignKey(StoredPassage, models.SET_NULL, null=True, related_name="evidence")
    text = models.TextField(help_text="The words that it rests on, as they were written.")
    start = models.PositiveIntegerField(null=True, help_text="Where they stand in the passage.")
    is_attached = models.BooleanField(default=False, help_text="A person gave it.")
    is_detached = models.BooleanField(
        default=False, help_text="A person took it away, so no draft may propose it again."
    )
    came_from = models.ForeignKey(
        Function, models.SET_NULL, null=True, related_name="+", help_text=CAME_WITH_A_MERGE
    )

    class Meta:
        db_table = "annotation_function_evidence"
        ordering = ["id"]

    @property
    def end(self) -> int | None:
        return None if self.start is None else self.start + len(self.text)


class Step(models.Model):
    """One action on a project's functions, with all that it takes to undo it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="function_steps")
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    action = models.CharField(max_length=20, choices=action_choices)
    subject = models.TextField()
    size = models.PositiveIntegerField(help_text="How many functions or names were chosen.")
    changes = models.JSONField(help_text="Each row that it wrote, before and after.")
    is_undone = models.BooleanField(default=False)

    # Set on a step that has just been taken: the functions that it changed or made.
    function_ids: list[int]

    class Meta:
        ordering = ["-id"]
