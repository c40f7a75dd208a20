from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotation.accounts.endpoints import Endpoint
from annotation.jobs.models import Job
from annotation.jobs.serializers import JobSerializer
from annotation.projects.jobs import services
from annotation.projects.jobs.services import visible_jobs
from annotation.web.api import operation


class Jobs(Endpoint):
    @operation(lists=JobSerializer)
    def get(self) -> QuerySet[Job]:
        return visible_jobs(self.user)


class OneJob(Endpoint):
    @operation(gives=JobSerializer)
    def get(self) -> Job:
        return get_object_or_404(visible_jobs(self.user), pk=self.kwargs["job_id"])


class CancelJob(Endpoint):
    @operation()
    def post(self) -> None:
        job = get_object_or_404(visible_jobs(self.user), pk=self.kwargs["job_id"])
        services.cancel_job(user=self.user, job=job)
