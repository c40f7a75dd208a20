"""The Count page, the panel beside its grid, and the CRUD matrix."""

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.verbs import verbs_of
from annotation.counts.findings.checking import findings_of
from annotation.counts.grid.columns import grid_columns
from annotation.counts.grid.matrix import Crud, crud_rows
from annotation.counts.grid.panel import (
    as_options,
    det_list,
    panel_text,
    passages_to_cite,
    ref_list,
)
from annotation.counts.grid.rows import ordered_ids, readable_functions, rows_with_ids
from annotation.counts.grid.serializers import (
    LONGEST_SEARCH,
    GridRowSerializer,
    GridTotalsSerializer,
)
from annotation.counts.grid.totals import grid_figures
from annotation.counts.terms import rules_of
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.functions.models import HAS_LAPSED, REASON_CHOICES
from annotation.review.functions.queries import details_of, sees_blind_rows
from annotation.review.functions.redrafting import drafting
from annotation.review.functions.serializers import remark
from annotation.web.pages import Context, paged
from annotation.web.validation import validated
from counting.functions import Kind
from extraction.records import MAX_NAME_LENGTH

# These come with the page, so that it opens filled.
FIRST_ROWS = 40
USERS_SHOWN = 100


class PassageQuery(serializers.Serializer):
    q = remark(LONGEST_SEARCH, default="")


@project_page("counts/grid/page.html")
def grid(request: SignedIn, project: Project) -> Context:
    ids = ordered_ids(request.user, project)
    rules = rules_of(project)
    rows = rows_with_ids(request.user, project, rules, ids[:FIRST_ROWS])
    return {
        **drafting(project),
        "rules": rules,
        "columns": grid_columns(rules),
        "kinds": list(Kind),
        "reasons": REASON_CHOICES,
        "lapsed": project.functions.filter(HAS_LAPSED).count(),
        "start": {
            "ids": ids,
            "rows": GridRowSerializer(rows, many=True).data,
            "totals": GridTotalsSerializer(grid_figures(request.user, project, rules)).data,
        },
    }


@project_page("counts/grid/panel.html")
def panel(request: SignedIn, project: Project, function_id: int) -> Context:
    functions = readable_functions(request.user, project)
    function = get_object_or_404(functions, pk=function_id)
    (details,) = details_of([function], with_blind=sees_blind_rows(request.user, project))
    counted = functions.counted()
    other_files = counted.files().exclude(used_by__transaction=function).order_by("key")
    return {
        "function": function,
        "details": details,
        "flags": findings_of(project, [function]).get(function.pk, []),
        "det_list": det_list(function),
        "ref_list": ref_list(details),
        "description": panel_text(function, "description"),
        "remarks": panel_text(function, "remarks"),
        "owner": panel_text(function, "owner", MAX_NAME_LENGTH),
        "users": counted.filter(uses__file=function).values("pk", "name", "kind")[:USERS_SHOWN],
        "other_files": "" if function.is_file else as_options(other_files),
    }


@project_page("counts/grid/passages.html")
def passages(request: SignedIn, project: Project, function_id: int) -> Context:
    function = get_object_or_404(readable_functions(request.user, project), pk=function_id)
    q = validated(PassageQuery, request.GET)["q"]
    return {"function": function, "q": q, "passages": passages_to_cite(project, function, q)}


@project_page("counts/findings/attaching.html")
def attaching(request: SignedIn, project: Project, function_id: int) -> Context:
    """The dialog that attaches a passage. It starts with a search for the function's name."""
    function = get_object_or_404(readable_functions(request.user, project), pk=function_id)
    q = function.name[:LONGEST_SEARCH]
    return {"function": function, "q": q, "passages": passages_to_cite(project, function, q)}


@project_page("counts/matrix.html")
def matrix(request: SignedIn, project: Project) -> Context:
    counted = readable_functions(request.user, project).counted()
    page = paged(request, counted.files())
    rows = crud_rows(page.rows, counted, verbs_of(project.application_id))
    return {**drafting(project), "page": page, "columns": list(Crud), "rows": rows}
