from collections import defaultdict

from django.http import FileResponse
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.projects.downloads import table_download
from annotation.projects.models import Project
from annotation.review.models import REASON_CHOICES, Decision, Verdict
from annotation.review.queries import list_items, passages_of, sees_blind_rows

CITED_AT_MOST = 20


def export_review(
    user: User, project: Project, format: str, *, confirmed_only: bool
) -> FileResponse:
    items = list(list_items(user, project))
    passages = passages_of(items, CITED_AT_MOST, with_blind=sees_blind_rows(user, project))
    aliases = defaultdict(list)
    for item in items:
        if item.counts_as not in (None, item.pk):
            aliases[item.counts_as].append(item.name)

    header = [_("Data function"), _("Aliases"), _("Named in")]
    if not confirmed_only:
        header += [
            _("Confidence"),
            _("Listed by developers"),
            _("Developers' decision"),
            _("Verdict"),
        ]
        header += [_("Reason"), _("Belongs to"), _("Note"), _("Expert")]
    words = {
        code: str(label) for code, label in Decision.choices + Verdict.choices + REASON_CHOICES
    }
    rows = [
        [
            item.name,
            "; ".join(aliases[item.pk]),
            "; ".join(passage.requirement.title for passage in passages[item.pk]),
            "" if item.confidence is None else round(item.confidence, 2),
            _("Yes") if item.is_listed else "",
            *(words.get(code, "") for code in (item.decision, item.verdict, item.reason)),
            item.target.name if item.target else "",
            item.note,
            str(item.judged_by or ""),
        ][: len(header)]
        for item in items
        if item.verdict == Verdict.CONFIRMED or not confirmed_only
    ]
    name = "-".join([project.name, _("data-functions") if confirmed_only else _("review")])
    return table_download(user, project, name, header, rows, format)
