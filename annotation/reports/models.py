from django.db import models

from annotation.projects.models import Project


class KeptScores(models.Model):
    """A closed review's figures. They cannot change, so the page of all projects need not work them out again."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="kept_scores")
    figures = models.JSONField()
