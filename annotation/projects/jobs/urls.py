from django.urls import path

from annotation.projects.jobs import api as endpoints
from annotation.projects.jobs import views

pages = [path("jobs/<int:job_id>/", views.job, name="job")]
api = [
    path("jobs", endpoints.Jobs.as_view(), name="jobs"),
    path("jobs/<int:job_id>", endpoints.OneJob.as_view(), name="job"),
    path("jobs/<int:job_id>/cancel", endpoints.CancelJob.as_view(), name="cancel-job"),
]
