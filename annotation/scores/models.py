from django.db import models

from annotation.projects.models import Project


class KeptScores(models.Model):
    """A review's scores, as `figures.py` writes them.

    A closed review's are fixed. An open one's have a `stamp` of the state that they are of.
    """

    project = models.OneToOneField(
        Project, models.CASCADE, primary_key=True, related_name="kept_scores"
    )
    figures = models.JSONField()


class DraftSizes(models.Model):
    """A signed project's size, beside its scored draft's and the starter model's."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    signed = models.PositiveIntegerField()
    drafted = models.PositiveIntegerField()
    starter = models.PositiveIntegerField()
