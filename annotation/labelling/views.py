from django.db.models import Count, Q
from django.forms import model_to_dict
from django.template.loader import render_to_string
from django.utils.http import urlencode
from django.utils.translation import get_language

from annotation.accounts.endpoints import SignedIn
from annotation.documents.filters import filters_in
from annotation.documents.models import State
from annotation.jobs.queries import unfinished_jobs
from annotation.labelling import consistency
from annotation.labelling.agreement import agreements
from annotation.labelling.occurrences import (
    JOB_KINDS,
    edit_to_undo_next,
    last_edit_of,
    preview_changes,
)
from annotation.labelling.opinions import read_opinions
from annotation.labelling.progress import progress_of
from annotation.labelling.serializers import OccurrencesQuery
from annotation.projects.access import require_role
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.web.pages import Context, paged
from annotation.web.validation import validated

SHOWN_AT_MOST = 200


@project_page("labelling/workbench.html")
def workbench(request: SignedIn, project: Project) -> Context:
    require_role(request.user, project, Role.EXPERT)
    filters = filters_in(request)
    rows = project.requirements.current()
    edit = edit_to_undo_next(request.user, project)
    return {
        "standing": rows.aggregate(
            requirements=Count("*"), done=Count("pk", filter=Q(state=State.DONE))
        ),
        "filters": filters,
        "filter_query": urlencode(filters),
        "guide": project.guide or render_to_string(f"labelling/guide.{get_language()}.txt"),
        "jobs": unfinished_jobs(project=project, kind__in=["import", "suggest", *JOB_KINDS]),
        "last_edit": edit and model_to_dict(edit, ["id", "name", "action", "skip"]),
    }


@project_page("labelling/progress.html")
def progress(request: SignedIn, project: Project) -> Context:
    return {"progress": progress_of(request.user, project)}


@project_page("labelling/occurrences.html")
def occurrences(request: SignedIn, project: Project) -> Context:
    query = validated(OccurrencesQuery, request.GET)
    changes = preview_changes(request.user, project, **query)
    return {**query, "total": len(changes), "changes": changes[:SHOWN_AT_MOST]}


@project_page("labelling/consistency.html")
def consistency_list(request: SignedIn, project: Project) -> Context:
    finished = consistency.finished_rows(request.user, project)
    names = consistency.uneven_names(finished)
    doubts = consistency.doubted_labels(finished)
    showing_doubts = request.GET.get("show") == "doubts"
    return {
        "page": paged(request, doubts if showing_doubts else names),
        "showing_doubts": showing_doubts,
        "name_count": len(names),
        "doubt_count": len(doubts),
        "last_edit": last_edit_of(request.user, project),
        "jobs": unfinished_jobs(project=project, kind__in=JOB_KINDS),
    }


@project_page("labelling/disagreements.html")
def disagreements(request: SignedIn, project: Project) -> Context:
    pairs = agreements(request.user, project)
    disputed = paged(request, project.requirements.current().filter(state=State.DISPUTED))
    opinions = read_opinions(disputed.rows)
    return {
        "agreements": pairs,
        "page": disputed,
        "disputes": [(row, opinions[row.pk]) for row in disputed.rows],
    }
