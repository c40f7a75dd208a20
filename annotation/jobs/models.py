from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from annotation.jobs.kinds import KINDS, UNCANCELLABLE_KINDS


class JobState(models.TextChoices):
    QUEUED = "queued", _("Waiting")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (JobState.QUEUED, JobState.RUNNING)


class Job(models.Model):
    """A piece of background work. A worker holds it by a lease, which it must keep renewing."""

    kind = models.CharField(max_length=20)
    subject = models.CharField(
        max_length=40, blank=True, help_text="What it works on: an id or a language."
    )
    project = models.ForeignKey(
        "annotation.Project", models.CASCADE, null=True, related_name="jobs"
    )
    language = models.CharField(max_length=10, help_text="The language of its messages.")
    state = models.CharField(max_length=10, choices=JobState.choices, default=JobState.QUEUED)
    step = models.CharField(max_length=200, blank=True)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    attempt = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField()
    sent_at = models.DateTimeField(null=True)
    lease_ends_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["state", "due_at"])]
        constraints = [
            # A job that has not started will see whatever asks for it again, so one is enough.
            models.UniqueConstraint(
                fields=["kind", "subject"],
                condition=Q(state="queued", attempt=0),
                name="one_waiting_job",
            ),
            models.UniqueConstraint(
                fields=["kind", "subject"], condition=Q(state="running"), name="one_running_job"
            ),
        ]

    @property
    def title(self) -> str:
        """What people call it. A kind that only a later release knows goes by its code."""
        if self.kind not in KINDS:
            return self.kind
        return str(KINDS[self.kind].title)

    @property
    def can_be_cancelled(self) -> bool:
        return self.is_unfinished and self.kind not in UNCANCELLABLE_KINDS

    @property
    def is_unfinished(self) -> bool:
        return self.state in UNFINISHED


class Worker(models.Model):
    """A worker process, as its heartbeat last reported it."""

    name = models.CharField(max_length=200, primary_key=True)
    queue = models.CharField(max_length=20)
    seen_at = models.DateTimeField()
