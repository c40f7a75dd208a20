"""A project's scores as plain values.

They are kept, so that the page of all projects need not work them out again.
"""

from dataclasses import astuple
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, Subquery

from annotation.accounts.events import Action, Event
from annotation.jobs.kinds import FOLLOWING_KINDS
from annotation.jobs.models import Job
from annotation.jobs.running import Run
from annotation.projects.access import lock
from annotation.projects.models import Project
from annotation.review.functions.models import Function
from annotation.scores.answer_key import AnswerKey
from annotation.scores.by_functions import FunctionScoring
from annotation.scores.models import KeptScores
from annotation.scores.scoring import Scoring, last_verdict_at
from annotation.scores.tallies import Basis, ScoredSide, Tallies
from annotation.training.models import ModelVersion

CHANGING_JOBS = (*FOLLOWING_KINDS, "suggest", "draft")

Figures = dict[str, Any]
"""As `figures_of` gives them. They are stored, so their keys stay."""


def figures_of(project: Project) -> Figures:
    """Works out the project's scores as it stands."""
    scoring = Scoring(project)
    versions = ModelVersion.objects.defer("summary").in_bulk(scoring.by_version.keys() - {None})
    by_version = []
    # The starter model has no id and no name, and comes first.
    for version_id in sorted(scoring.by_version, key=lambda version_id: version_id or 0):
        name = ""
        if version_id:
            name = f"{versions[version_id].language} v{versions[version_id].number}"
        by_version.append([name, *astuple(scoring.by_version[version_id].score)])
    return {
        "judged_at": scoring.judged_at.isoformat() if scoring.judged_at else None,
        "unfair_rows": scoring.unfair_rows,
        "tallies": plain_tallies(scoring.tallies),
        "by_version": by_version,
    }


def tally_key(side: str, basis: str) -> str:
    return f"{side} {basis}"


def plain_tallies(tallies: Tallies) -> dict[str, list[int]]:
    """Writes each tally as its numbers of right, wrong, missed and near answers."""
    return {
        tally_key(side, basis): [*astuple(tally.score), tally.near]
        for (side, basis), tally in tallies.items()
    }


def fix_figures(project: Project) -> None:
    """Keeps a review's figures for good, before closing changes the labels that they rest on."""
    if not KeptScores.objects.filter(project=project).exists():
        KeptScores(project=project, figures=figures_of(project)).save()


def fixed_figures(project: Project) -> Figures | None:
    """Gives the figures of a closed review, once its closing has kept them."""
    if project.closed_at and hasattr(project, "kept_scores"):
        return project.kept_scores.figures
    return None


def with_figures(projects: QuerySet[Project]) -> list[tuple[Project, Figures]]:
    """Gives each project with its figures, which are empty if it has no verdict.

    An open project's kept figures hold until a person or a job next changes it.
    """
    events = Event.objects.filter(project=OuterRef("pk"))
    changes = events.exclude(action__in=[Action.EXPORT, Action.INVITE])
    jobs = Job.objects.filter(project=OuterRef("pk"), kind__in=CHANGING_JOBS)
    finished_jobs = jobs.exclude(finished_at=None)
    stamped = projects.select_related("kept_scores").annotate(
        last_event=Subquery(changes.order_by("-pk").values("pk")[:1]),
        last_job=Subquery(finished_jobs.order_by("-finished_at").values("finished_at")[:1]),
        has_verdicts=Exists(Function.objects.filter(project=OuterRef("pk"), verdict__gt="")),
    )
    found: list[tuple[Project, Figures]] = []
    for project in stamped:
        figures: Figures = {}
        if project.has_verdicts:
            figures = kept_figures(project, stamp=f"{project.last_event} {project.last_job}")
        found.append((project, figures))
    return found


def kept_figures(project: Project, stamp: str) -> Figures:
    """Gives the kept figures if they are fixed or have this stamp, and else keeps new ones."""
    kept = project.kept_scores.figures if hasattr(project, "kept_scores") else {}
    if fixed_figures(project) or kept.get("stamp") == stamp:
        return kept
    figures = figures_of(project) | {"stamp": stamp}
    with transaction.atomic():
        lock(project)
        if not project.closed_at:
            KeptScores(project=project, figures=figures).save()
    return figures


def score_review(run: Run) -> None:
    """Stores a review's scores, so that the page of all projects need not work them out."""
    for project, _figures in with_figures(Project.objects.filter(pk=run.job.subject)):
        if fixed_figures(project):
            score_later_transactions(project)


def score_later_transactions(project: Project) -> None:
    """Updates a closed review's scores for transactions, which can be judged after closing."""
    judged_at = last_verdict_at(project)
    tallies = plain_tallies(FunctionScoring(project, AnswerKey(project)).tallies())
    with transaction.atomic():
        lock(project)
        kept = KeptScores.objects.filter(project=project).first()
        if kept is None or not project.closed_at:
            return
        for side in ScoredSide:
            key = tally_key(side, Basis.TRANSACTIONS)
            kept.figures["tallies"].pop(key, None)
            if key in tallies:
                kept.figures["tallies"][key] = tallies[key]
        if judged_at:
            kept.figures["judged_at"] = judged_at.isoformat()
        kept.save()
