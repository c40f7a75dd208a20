"""Scores and the glossary, as tables to download."""

from django.http import FileResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from annotation.accounts.models import User
from annotation.projects.downloads import table_download
from annotation.projects.models import Project
from annotation.scores.glossary import glossary
from annotation.scores.queries import Scorecard, SideScore, pooled
from annotation.scores.tallies import Basis

CITED_AT_MOST = 500
SCORE_COLUMNS = 7


def score_cells(scored: SideScore) -> list[object]:
    """Gives who was scored, and then the cells from precision to near misses."""
    score = scored.score
    if score is None:
        return [scored.side.label, *[None] * SCORE_COLUMNS]
    ratios = [rounded_ratio(ratio) for ratio in (score.precision, score.recall, score.f1)]
    return [scored.side.label, *ratios, score.tp, score.fp, score.fn, scored.near]


def rounded_ratio(ratio: float | None) -> float | None:
    return None if ratio is None else round(ratio, 4)


def export_scores(
    user: User, cards: list[Scorecard], *, basis: str, format: str, project: Project | None
) -> FileResponse:
    """Exports one project's scores, or with no `project` those of all, with their totals."""
    header = [
        _("Project"),
        _("Application"),
        _("Last verdict"),
        _("Basis"),
        pgettext("is scored", "Who"),
        _("Precision"),
        _("Recall"),
        "F1",
        _("Right"),
        _("Wrong"),
        _("Missed"),
        _("Near misses"),
    ]
    label = Basis(basis).label
    rows = []
    for card in cards:
        judged = _("No verdicts yet")
        if card.judged_at:
            judged = str(timezone.localdate(card.judged_at))
        about = [card.project.name, card.project.application.name, judged, label]
        rows += [[*about, *score_cells(scored)] for scored in card.sides]
    if project is None:
        about = [_("All projects"), "", "", label]
        rows += [[*about, *score_cells(scored)] for scored in pooled(cards)]
    name = "-".join([project.name, _("scores")]) if project else _("scores")
    return table_download(user, project, name, header, rows, format)


def export_glossary(user: User, project: Project, format: str) -> FileResponse:
    rows = []
    for entry in glossary(user, project):
        aliases = "; ".join(entry.aliases)
        confirmed = _("Yes") if entry.is_confirmed else ""
        cited = [passage.requirement.title for passage in entry.passages[:CITED_AT_MOST]]
        rows.append([entry.name, aliases, confirmed, len(entry.places), "; ".join(cited)])
    name = "-".join([project.name, _("glossary")])
    header = [_("Term"), _("Aliases"), _("Confirmed"), _("Mentions"), _("Named in")]
    return table_download(user, project, name, header, rows, format)
