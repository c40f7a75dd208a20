"""Compares what the model and the developers gave with what the experts confirmed."""

from django.db.models import Max

from annotation.projects.models import Project
from annotation.scores.by_functions import FunctionScoring
from annotation.scores.by_names import NameScoring


class Scoring:
    """One project's tallies, by side and basis. A side has none if nothing of it may be scored."""

    def __init__(self, project: Project) -> None:
        judged = project.functions.filter(verdict__gt="")
        self.judged_at = judged.aggregate(last=Max("judged_at"))["last"]
        names = NameScoring(project)
        self.tallies = names.tallies
        self.by_version = names.by_version
        if self.judged_at:
            names.score_project()
            # Where a draft is scored, its files take the place of the names that were suggested.
            self.tallies.update(FunctionScoring(project, names).tallies())
        self.unfair_rows = names.unfair_rows
