from django.urls import path

from annotation.administration import api as endpoints
from annotation.administration import probes, views

pages = [
    path("health", probes.health, name="health"),
    path("ready", probes.ready, name="ready"),
    path("metrics", probes.metrics, name="metrics"),
    path("server/", views.jobs, name="server"),
    path("server/audit/", views.audit, name="audit-log"),
    path("server/deleted/", views.deleted, name="deleted-projects"),
]
api = [
    path("server/audit", endpoints.AuditExport.as_view(), name="audit-export"),
    path(
        "server/jobs/<int:job_id>/cancel", endpoints.CancelAnyJob.as_view(), name="cancel-any-job"
    ),
]
