"""A project's scores as plain values.

They are kept, so that the page of all projects need not work them out again.
"""

from collections.abc import Mapping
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
from annotation.scores.by_functions import FunctionScoring
from annotation.scores.by_names import NameScoring
from annotation.scores.models import KeptScores
from annotation.scores.scoring import Scoring
from annotation.scores.tallies import Basis, ScoreTally
from annotation.training.models import ModelVersion

Figures = dict[str, Any]


def figures_of(project: Project) -> Figures:
    scoring = Scoring(project)
    versions = ModelVersion.objects.defer("summary").in_bulk(scoring.by_version.keys() - {None})
    by_version = []
    for pk in sorted(scoring.by_version, key=lambda pk: pk or 0):
        name = f"{versions[pk].language} v{versions[pk].number}" if pk else ""
        by_version.append([name, *astuple(scoring.by_version[pk].score)])
    return {
        "judged_at": scoring.judged_at and scoring.judged_at.isoformat(),
        "unfair_rows": scoring.unfair_rows,
        "tallies": plain_tallies(scoring.tallies),
        "by_version": by_version,
    }


def plain_tallies(tallies: Mapping[tuple[str, str], ScoreTally]) -> dict[str, list[int]]:
    return {
        f"{side} {basis}": [*astuple(tally.score), tally.near]
        for (side, basis), tally in tallies.items()
    }


def fix_figures(project: Project) -> None:
    """For closing, which changes the labels that they were worked out from."""
    if not KeptScores.objects.filter(project=project).exists():
        KeptScores(project=project, figures=figures_of(project)).save()


def fixed_figures(project: Project) -> Figures | None:
    """Those of a closed review, once its closing has kept them."""
    if project.closed_at and hasattr(project, "kept_scores"):
        return project.kept_scores.figures
    return None


def with_figures(projects: QuerySet[Project]) -> list[tuple[Project, Figures]]:
    """An open project's figures hold until a person or a job next changes it."""
    events = Event.objects.filter(project=OuterRef("pk")).exclude(
        action__in=[Action.EXPORT, Action.INVITE]
    )
    jobs = Job.objects.filter(
        project=OuterRef("pk"), kind__in=[*FOLLOWING_KINDS, "suggest", "draft"]
    )
    stamped = projects.select_related("kept_scores").annotate(
        last_event=Subquery(events.order_by("-pk").values("pk")[:1]),
        last_job=Subquery(
            jobs.exclude(finished_at=None).order_by("-finished_at").values("finished_at")[:1]
        ),
        has_verdicts=Exists(Function.objects.filter(project=OuterRef("pk"), verdict__gt="")),
    )
    figures: list[tuple[Project, Figures]] = []
    for project in stamped:
        stamp = f"{project.last_event} {project.last_job}"
        figures.append((project, kept_figures(project, stamp) if project.has_verdicts else {}))
    return figures


def kept_figures(project: Project, stamp: str) -> Figures:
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
    """Closing fixes the scores of files. Transactions can still be judged after it."""
    tallies = FunctionScoring(project, NameScoring(project)).tallies()
    later = {key: tally for key, tally in tallies.items() if key[1] == Basis.TRANSACTIONS}
    with transaction.atomic():
        lock(project)
        kept = KeptScores.objects.filter(project=project).first()
        if kept and project.closed_at:
            kept.figures["tallies"] |= plain_tallies(later)
            kept.save()
