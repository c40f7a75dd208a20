"""What labelling does when requirements come in."""

from typing import Any

from django.dispatch import receiver

from annotation.documents.signals import rows_shown
from annotation.labelling.double import choose_double_rows
from annotation.projects.models import Project


@receiver(rows_shown)
def choose_among_new_rows(project: Project, **signal: Any) -> None:
    if project.double_share:
        choose_double_rows(project)
