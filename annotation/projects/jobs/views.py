from django.shortcuts import get_object_or_404

from annotation.accounts.endpoints import SignedIn
from annotation.projects.jobs.services import visible_jobs
from annotation.web.pages import Context, page


@page("jobs/status.html")
def job(request: SignedIn, job_id: int) -> Context:
    return {"job": get_object_or_404(visible_jobs(request.user), pk=job_id)}
