"""The review and the list of confirmed files, as tables."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Q
from django.http import FileResponse
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.batches import batches
from annotation.documents.models import Requirement
from annotation.projects.downloads import table_download
from annotation.projects.models import Project
from annotation.review.functions.models import Function, Support, Verdict
from annotation.review.functions.queries import (
    Details,
    details_of,
    sees_blind_rows,
    visible_functions,
)
from annotation.review.models import RIGHT_ROLES, Mention

# A cell of a spreadsheet holds 32,767 characters.
CITED_AT_MOST = 500


def export_files(user: User, project: Project, format: str) -> FileResponse:
    """The confirmed files, as a download."""
    files = visible_functions(user, project).files().counted().filter(verdict=Verdict.CONFIRMED)
    rows = name_cells(user, project, list(files.order_by("key")))
    name = "-".join([project.name, _("data-functions")])
    return table_download(user, project, name, name_header(), rows, format)


def export_review(user: User, project: Project, format: str) -> FileResponse:
    """Every function in scope with its decision and verdict, as a download."""
    is_out_of_scope = Q(support=Support.OUT_OF_SCOPE) | Q(target__support=Support.OUT_OF_SCOPE)
    in_scope = visible_functions(user, project).exclude(is_out_of_scope)
    functions = in_scope.select_related("target", "judged_by")
    ordered = [*functions.files().order_by("key"), *functions.transactions()]
    rows = name_cells(user, project, ordered)
    for row, function in zip(rows, ordered, strict=True):
        row += review_cells(function)
    name = "-".join([project.name, _("review")])
    return table_download(user, project, name, name_header() + review_header(), rows, format)


def name_header() -> list[str]:
    return [_("Data function"), _("Aliases"), _("Named in")]


def name_cells(user: User, project: Project, functions: Sequence[Function]) -> list[list[object]]:
    """For each function, the cells under `name_header`."""
    with_blind = sees_blind_rows(user, project)
    described = details_of(functions, with_blind=with_blind)
    cited = citing_rows(project, described, with_blind=with_blind)
    rows: list[list[object]] = []
    for details in described:
        function = details.function
        aliases = "; ".join(name.text for name in details.aliases)
        titles = "; ".join(row.title for row in cited[function.pk][:CITED_AT_MOST])
        rows.append([function.name, aliases, titles])
    return rows


def citing_rows(
    project: Project, described: Sequence[Details], *, with_blind: bool
) -> dict[int, list[Requirement]]:
    """By function: the requirements that it rests on or that have any of its names, in order."""
    ids = defaultdict(set)
    for details in described:
        passages = [evidence.passage for evidence in details.evidence if evidence.passage]
        ids[details.function.pk] = {passage.requirement_id for passage in passages}
    for batch in batches(list(ids)):
        mentions = Mention.objects.filter(name__file__in=batch, name__role__in=RIGHT_ROLES)
        for file_id, row_id in mentions.values_list("name__file", "requirement"):
            ids[file_id].add(row_id)
    current = project.requirements.current().only("key", "position", "project")
    if not with_blind:
        current = current.filter(is_double=False)
    rows = current.in_bulk()
    cited = {}
    for pk, row_ids in ids.items():
        found = [rows[row_id] for row_id in row_ids if row_id in rows]
        cited[pk] = sorted(found, key=lambda row: row.position)
    return cited


def review_header() -> list[str]:
    return [
        _("Confidence"),
        _("Listed by developers"),
        _("Developers' decision"),
        _("Verdict"),
        _("Reason"),
        _("Belongs to"),
        _("Note"),
        _("Expert"),
        _("Type"),
        _("Counted"),
    ]


def review_cells(function: Function) -> list[object]:
    return [
        "" if function.confidence is None else round(function.confidence, 2),
        _("Yes") if function.is_listed else "",
        function.decision_label,
        function.verdict_label,
        function.reason_label,
        function.target.name if function.target else "",
        function.note,
        str(function.judged_by or ""),
        function.kind,
        _("Yes") if function.is_counted else "",
    ]
