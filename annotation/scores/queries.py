"""Reads scores for pages and the API."""

from dataclasses import dataclass
from datetime import datetime

from annotation.accounts.models import User
from annotation.projects.access import projects_with_figures, require_reader
from annotation.projects.models import Project
from annotation.review.functions.queries import sees_blind_rows
from annotation.scores.figures import Figures, figures_of, fixed_figures, tally_key, with_figures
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
        if numbers := figures["tallies"].get(tally_key(side, basis)):
            right, wrong, missed, near = numbers
            sides.append(SideScore(side, Score(right, wrong, missed), near))
        else:
            sides.append(SideScore(side, None))
    return Scorecard(
        project,
        sides,
        judged_at=datetime.fromisoformat(figures["judged_at"]),
        unfair_rows=figures["unfair_rows"],
        by_version=tuple((name, Score(*numbers)) for name, *numbers in figures["by_version"]),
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
    """Adds up the projects' answers, so that a large project weighs more than a small one."""
    totals = []
    for index, side in enumerate(ScoredSide):
        of_side = [card.sides[index] for card in cards]
        scores = [scored.score for scored in of_side if scored.score]
        total = sum(scores, Score()) if scores else None
        totals.append(SideScore(side, total, near=sum(scored.near for scored in of_side)))
    return totals


def misses(user: User, project: Project, *, side: str, basis: str) -> list[Miss]:
    require_reader(user, project)
    found = Scoring(project).tallies[side, basis].misses
    if sees_blind_rows(user, project):
        return found
    return [miss for miss in found if not (miss.row and miss.row.is_double)]
