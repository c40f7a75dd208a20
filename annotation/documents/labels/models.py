from django.db import models
from django.db.models import F, Q

from annotation.accounts.models import User
from annotation.documents.models import Requirement


class Annotation(models.Model):
    """The spans on one requirement.

    The shared annotation is the one that counts, and its author is whoever saved it last. Blind
    ones are each expert's own opinion in double labelling, and never train.
    """

    requirement = models.ForeignKey(
        Requirement, models.CASCADE, related_name="annotations", db_index=False
    )
    author = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False)
    is_blind = models.BooleanField(default=False)
    is_done = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)
    dismissed = models.JSONField(
        default=list, help_text="Spans that are not to be suggested here again."
    )
    saved_at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(
                fields=["requirement", "is_blind", "is_done", "author"], name="annotations_of_row"
            )
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["requirement"], condition=Q(is_blind=False), name="one_shared_annotation"
            ),
            models.UniqueConstraint(
                fields=["requirement", "author"], condition=Q(is_blind=True), name="one_opinion"
            ),
        ]


class Label(models.Model):
    """One span, in code points, end excluded."""

    annotation = models.ForeignKey(
        Annotation, models.CASCADE, related_name="labels", db_index=False
    )
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(start__lt=F("end")), name="label_is_not_empty"),
            models.UniqueConstraint(fields=["annotation", "start"], name="one_label_starts_here"),
        ]
