from annotation.accounts.endpoints import SignedIn
from annotation.administration.api import AUDITED, AuditQuery
from annotation.administration.audit import AuditEntry, audit_log
from annotation.administration.people import list_users
from annotation.administration.queries import all_jobs
from annotation.jobs.kinds import QUEUES
from annotation.jobs.models import JobState
from annotation.jobs.queries import live_workers
from annotation.projects.deleting import KEEP_DELETED, deleted_projects
from annotation.web.pages import Context, page, paged
from annotation.web.validation import validated

PEOPLE_PER_PAGE = 200


@page("administration/jobs.html")
def jobs(request: SignedIn) -> Context:
    state = request.GET.get("state", "")
    if state not in JobState.values:
        state = ""
    return {
        "page": paged(request, all_jobs(request.user, state)),
        "states": JobState.choices,
        "queues": {queue: live_workers().filter(queue=queue).order_by("name") for queue in QUEUES},
    }


@page("administration/audit.html")
def audit_page(request: SignedIn) -> Context:
    filters = validated(AuditQuery, request.GET)
    events = paged(request, audit_log(request.user, **filters))
    return {
        "page": events,
        "entries": map(AuditEntry.of, events.rows),
        "filters": filters,
        "actions": AUDITED,
    }


@page("administration/deleted.html")
def deleted(request: SignedIn) -> Context:
    return {"page": paged(request, deleted_projects(request.user)), "days": KEEP_DELETED.days}


@page("administration/people.html")
def people(request: SignedIn) -> Context:
    return {"page": paged(request, list_users(request.user), PEOPLE_PER_PAGE)}
