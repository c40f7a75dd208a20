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
from annotation.scores.models import KeptScores
from annotation.scores.scoring import Scoring
from annotation.training.models import ModelVersion

Figures = dict[str, Any]


def figures_of(project: Project) -> Figures:
    scoring = Scoring(project)
    versions = ModelVersion.objects.defer("summary").in_bulk(
        [pk for pk in scoring.by_version if pk]
    )
    return {
        "judged_at": scoring.judged_at and scoring.judged_at.isoformat(),
        "unfair_rows": scoring.unfair_rows,
        "tallies": {
            f"{side} {basis}": [*astuple(each.score), each.near]
            for (side, basis), each in scoring.tallies.items()
        },
        "by_version": [
            [
                f"{versions[pk].language} v{versions[pk].number}" if pk else "",
                *astuple(scoring.by_version[pk].score),
            ]
            for pk in sorted(scoring.by_version, key=lambda pk: pk or 0)
        ],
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
    stamps = ((each, f"{each.last_event} {each.last_job}") for each in stamped)
    return [
        (each, kept_figures(each, stamp) if each.has_verdicts else {}) for each, stamp in stamps
    ]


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


def score(run: Run) -> None:
    """Stores an open review's scores, so that the page of all projects need not work them out."""
    with_figures(Project.objects.filter(pk=run.job.subject))
