from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User


class Application(models.Model):
    """The system being measured."""

    name = models.CharField(max_length=200)

    class Meta:
        ordering = ["name", "id"]


class Role(models.TextChoices):
    EXPERT = "expert", _("Expert")
    DEVELOPER = "developer", _("Developer")
    MANAGER = "manager", _("Manager")


class DraftState(models.TextChoices):
    """How a project's draft stands to its documents."""

    CURRENT = ""
    DUE = "due"
    RUNNING = "running"
    # The project is older than stored drafts, and has none until an expert asks.
    ON_REQUEST = "on-request"


class PresentProjects(models.Manager["Project"]):
    def get_queryset(self) -> models.QuerySet["Project"]:
        return super().get_queryset().filter(purge_at=None)


class Project(models.Model):
    """One piece of work on an application."""

    application = models.ForeignKey(Application, models.PROTECT, related_name="projects")
    name = models.CharField(max_length=200)
    trains = models.BooleanField(
        default=True, help_text="Whether models may learn from this project."
    )
    double_share = models.PositiveSmallIntegerField(
        default=0, help_text="Per cent that two experts label, blind."
    )
    guide = models.TextField(
        blank=True, help_text="The labelling guide. Empty stands for the built-in one."
    )
    starting_rules = models.CharField(
        max_length=40,
        blank=True,
        help_text="The rule set that it has until it has terms. Empty until its first document.",
    )
    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    shared_out_at = models.DateTimeField(null=True, help_text="When its rows were last shared out.")
    closed_at = models.DateTimeField(null=True, help_text="When its review was closed.")
    draft_state = models.CharField(max_length=10, choices=DraftState.choices, blank=True)
    scored_draft_at = models.DateTimeField(
        null=True, help_text="When the draft that the model is scored on read the documents."
    )
    purge_at = models.DateTimeField(
        null=True, help_text="Set once it is deleted; until then it can be restored."
    )
    before_deletion = models.JSONField(
        null=True, help_text="What deleting took away: team, jobs and `trains`."
    )

    with_deleted = models.Manager["Project"]()
    objects = PresentProjects()

    # Filled in by `get_project`, which has just read them.
    known_roles: tuple[int, frozenset[str]] | None = None

    class Meta:
        ordering = ["-id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(double_share__lte=100), name="share_is_per_cent"
            )
        ]


class Membership(models.Model):
    """One role of one person. Someone with two roles has two of these."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role.choices)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "user", "role"], name="one_membership")
        ]
