from dataclasses import astuple, dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef

from annotation.accounts.models import User
from annotation.projects.access import require_role, visible_projects
from annotation.projects.models import Project, Role
from annotation.reports.models import KeptScores
from annotation.reports.scoring import Miss, Scoring, Side
from annotation.review.models import ReviewItem
from annotation.training.models import ModelVersion
from extraction.evaluation.scores import Score

READERS = (Role.MANAGER, Role.EXPERT)
Figures = dict[str, Any]


@dataclass(frozen=True)
class SideScore:
    side: Side
    score: Score | None
    near: int = 0


@dataclass(frozen=True)
class Scorecard:
    """One project's figures on one basis. It holds no text."""

    project: Project
    sides: list[SideScore]
    judged_at: datetime | None = None
    unfair_rows: int = 0
    by_version: tuple[tuple[str, Score], ...] = ()


def figures_of(project: Project) -> Figures:
    scoring = Scoring(project)
    versions = ModelVersion.objects.defer("summary").in_bulk([pk for pk in scoring.by_version if pk])
    return {
        "judged_at": scoring.judged_at and scoring.judged_at.isoformat(),
        "unfair_rows": scoring.unfair_rows,
        "tallies": {
            f"{side} {basis}": [*astuple(each.score), each.near] for (side, basis), each in scoring.tallies.items()
        },
        "by_version": [
            [f"{versions[pk].language} v{versions[pk].number}" if pk else "", *astuple(scoring.by_version[pk].score)]
            for pk in sorted(scoring.by_version, key=lambda pk: pk or 0)
        ],
    }


def keep_scores(project: Project) -> None:
    KeptScores(project=project, figures=figures_of(project)).save()


def forget_scores(project: Project) -> None:
    KeptScores.objects.filter(project=project).delete()


def as_scorecard(project: Project, basis: str, *, has_verdicts: bool = True) -> Scorecard:
    figures = project.kept_scores.figures if hasattr(project, "kept_scores") else has_verdicts and figures_of(project)
    if not figures or not figures["judged_at"]:
        return Scorecard(project, [SideScore(side, None) for side in Side])
    counts = {side: figures["tallies"].get(f"{side} {basis}") for side in Side}
    return Scorecard(
        project,
        [
            SideScore(side, Score(*each[:3]), each[3]) if each else SideScore(side, None)
            for side, each in counts.items()
        ],
        datetime.fromisoformat(figures["judged_at"]),
        figures["unfair_rows"],
        tuple((name, Score(*each)) for name, *each in figures["by_version"]),
    )


def scorecard(user: User, project: Project, basis: str) -> Scorecard:
    if not user.is_portfolio:
        require_role(user, project, *READERS)
    return as_scorecard(project, basis)


def scorecards(user: User, basis: str) -> list[Scorecard]:
    projects = visible_projects(user).select_related("kept_scores")
    if not user.is_portfolio:
        projects = projects.filter(pk__in=user.memberships.filter(role__in=READERS).values("project"))
    judged = Exists(ReviewItem.objects.filter(project=OuterRef("pk")).exclude(verdict=""))
    return [
        as_scorecard(each, basis, has_verdicts=each.has_verdicts) for each in projects.annotate(has_verdicts=judged)
    ]


def pooled(cards: list[Scorecard]) -> list[SideScore]:
    """All the projects' counts added up, so that a large project weighs more than a small one."""
    totals = []
    for index, side in enumerate(Side):
        scored = [card.sides[index] for card in cards]
        scores = [each.score for each in scored if each.score]
        totals.append(SideScore(side, sum(scores, Score()) if scores else None, sum(each.near for each in scored)))
    return totals


def misses(user: User, project: Project, *, side: str, basis: str) -> list[Miss]:
    require_role(user, project, *READERS)
    return Scoring(project).tallies[side, basis].misses
