from django.db import models

from annotation.projects.models import Project


class KeptScores(models.Model):
    """A closed review's figures, which cannot change, or an open one's with a `stamp` of the state
    that they are of.
    """

    project = models.OneToOneField(
        Project, models.CASCADE, primary_key=True, related_name="kept_scores"
    )
    figures = models.JSONField()
