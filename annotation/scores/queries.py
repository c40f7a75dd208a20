from dataclasses import dataclass
from datetime import datetime

from annotation.accounts.models import User
from annotation.projects.access import projects_with_figures, require_reader
from annotation.projects.models import Project
from annotation.scores.figures import Figures, figures_of, fixed_figures, with_figures
from annotation.scores.scoring import Scoring
from annotation.scores.tallies import Miss, ScoredSide
from extraction.evaluation.scores import Score


@dataclass(frozen=True)
class SideScore:
    side: ScoredSide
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


def as_scorecard(project: Project, figures: Figures, basis: str) -> Scorecard:
    if not figures or not figures["judged_at"]:
        return Scorecard(project, [SideScore(side, None) for side in ScoredSide])
    sides = []
    for side in ScoredSide:
        if counts := figures["tallies"].get(f"{side} {basis}"):
            *hits_and_misses, near = counts
            sides.append(SideScore(side, Score(*hits_and_misses), near))
        else:
            sides.append(SideScore(side, None))
    return Scorecard(
        project,
        sides,
        datetime.fromisoformat(figures["judged_at"]),
        figures["unfair_rows"],
        tuple((name, Score(*each)) for name, *each in figures["by_version"]),
    )


def scorecard(user: User, project: Project, basis: str) -> Scorecard:
    if not user.is_portfolio:
        require_reader(user, project)
    figures = fixed_figures(project) or figures_of(project)
    return as_scorecard(project, figures, basis)


def scorecards(user: User, basis: str) -> list[Scorecard]:
    return [
        as_scorecard(project, figures, basis)
        for project, figures in with_figures(projects_with_figures(user))
    ]


def pooled(cards: list[Scorecard]) -> list[SideScore]:
    """All the projects' counts added up, so that a large project weighs more than a small one."""
    totals = []
    for index, side in enumerate(ScoredSide):
        scored = [card.sides[index] for card in cards]
        scores = [each.score for each in scored if each.score]
        totals.append(
            SideScore(
                side, sum(scores, Score()) if scores else None, sum(each.near for each in scored)
            )
        )
    return totals


def misses(user: User, project: Project, *, side: str, basis: str) -> list[Miss]:
    require_reader(user, project)
    return Scoring(project).tallies[side, basis].misses
