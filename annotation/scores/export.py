from django.http import FileResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from annotation.accounts.models import User
from annotation.projects.downloads import table_download
from annotation.projects.models import Project
from annotation.scores.glossary import glossary
from annotation.scores.queries import Scorecard, SideScore, pooled
from annotation.scores.tallies import Basis

CITED_AT_MOST = 500


def figures(each: SideScore) -> list[float | None]:
    if (score := each.score) is None:
        return [None] * 7
    ratios = [ratio and round(ratio, 4) for ratio in (score.precision, score.recall, score.f1)]
    return [*ratios, score.tp, score.fp, score.fn, each.near]


def export_scores(
    user: User, cards: list[Scorecard], *, basis: str, format: str, project: Project | None
) -> FileResponse:
    header = [
        _("Project"),
        _("Application"),
        _("Last verdict"),
        _("Basis"),
        pgettext("is scored", "Who"),
        _("Precision"),
        _("Recall"),
        "F1",
    ]
    header += [_("Right"), _("Wrong"), _("Missed"), _("Near misses")]
    label = Basis(basis).label
    rows = []
    for card in cards:
        judged = f"{card.judged_at:%Y-%m-%d}" if card.judged_at else _("No verdicts yet")
        about = [card.project.name, card.project.application.name, judged, label]
        rows += [[*about, each.side.label, *figures(each)] for each in card.sides]
    if project is None:
        about = [_("All projects"), "", "", label]
        rows += [[*about, each.side.label, *figures(each)] for each in pooled(cards)]
    name = "-".join([project.name, _("scores")]) if project else _("scores")
    return table_download(user, project, name, header, rows, format)


def export_glossary(user: User, project: Project, format: str) -> FileResponse:
    rows = [
        [
            entry.name,
            "; ".join(entry.aliases),
            _("Yes") if entry.is_confirmed else "",
            len(entry.places),
            "; ".join(passage.requirement.title for passage in entry.passages[:CITED_AT_MOST]),
        ]
        for entry in glossary(user, project)
    ]
    name = "-".join([project.name, _("glossary")])
    header = [_("Term"), _("Aliases"), _("Confirmed"), _("Mentions"), _("Named in")]
    return table_download(user, project, name, header, rows, format)
