"""Compares what the model and the developers gave with what the experts confirmed."""

from collections import defaultdict
from datetime import datetime

from django.db.models import Max

from annotation.projects.models import Project
from annotation.scores.answer_key import AnswerKey
from annotation.scores.by_functions import FunctionScoring
from annotation.scores.by_names import NameScoring
from annotation.scores.tallies import ScoreTally, Tallies


class Scoring:
    """One project's tallies, by side and basis. A side has none if nothing of it may be scored."""

    def __init__(self, project: Project) -> None:
        self.judged_at = last_verdict_at(project)
        self.tallies: Tallies = defaultdict(ScoreTally)
        self.by_version: dict[int | None, ScoreTally] = {}
        self.unfair_rows = 0
        if self.judged_at is None:
            return

        answers = AnswerKey(project)
        names = NameScoring(project, answers)
        names.score_project()
        self.by_version = names.by_version
        self.unfair_rows = names.unfair_rows
        self.tallies.update(names.tallies)
        # Where a draft is scored, its files take the place of the names that were suggested.
        self.tallies.update(FunctionScoring(project, answers).tallies())


def last_verdict_at(project: Project) -> datetime | None:
    judged = project.functions.filter(verdict__gt="")
    return judged.aggregate(last=Max("judged_at"))["last"]
