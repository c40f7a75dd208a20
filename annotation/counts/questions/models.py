from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.projects.models import Project


class QuestionOutcome(models.TextChoices):
    ASKED = "asked", _("Put to the developers")
    ANSWERED = "answered", _("Answered")
    DISMISSED = "dismissed", _("Dismissed")


class Answer(models.Model):
    """What an expert did about a question. The question itself follows from the documents."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="answers", db_index=False)
    key = models.CharField(max_length=40, help_text="The question's.")
    outcome = models.CharField(
        max_length=10, choices=QuestionOutcome.choices, blank=True, help_text="Empty once reopened."
    )
    text = models.TextField(blank=True)
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "key"], name="one_answer_per_question")
        ]
