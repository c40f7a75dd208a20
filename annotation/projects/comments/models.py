from django.db import models
from django.db.models import Q

from annotation.accounts.models import User
from annotation.projects.models import Project


class Comment(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="comments")
    requirement = models.ForeignKey(
        "annotation.Requirement", models.CASCADE, null=True, related_name="comments"
    )
    item = models.ForeignKey("annotation.Name", models.CASCADE, null=True, related_name="comments")
    function = models.ForeignKey(
        "annotation.Function", models.CASCADE, null=True, related_name="comments"
    )
    by = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    text = models.TextField()

    class Meta:
        ordering = ["id"]
        constraints = [
            models.CheckConstraint(
                condition=Q(requirement__isnull=False, item=None, function=None)
                | Q(requirement=None, item__isnull=False, function=None)
                | Q(requirement=None, item=None, function__isnull=False),
                name="one_comment_topic",
            )
        ]
