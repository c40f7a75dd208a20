"""The size of a project before anyone has reviewed it."""

from annotation.counts.models import EarlyFigure
from annotation.counts.worksheet import Worksheet
from annotation.projects.models import Project
from counting.early import early_size


def keep_early_size(project: Project) -> None:
    if project.items.exclude(verdict="").exists():
        return
    # Developers' own lists and decisions stay out of it: it measures the model.
    sheet = Worksheet(project, suggestions_alone=True)
    if functions := [line.proposed for line in sheet.data]:
        EarlyFigure.objects.update_or_create(
            project=project, defaults={"size": int(early_size(functions).size)}
        )
    else:
        EarlyFigure.objects.filter(project=project).delete()
