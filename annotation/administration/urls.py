from django.urls import path

from annotation.administration import api as endpoints
from annotation.administration import probes, views

pages = [
    path("health", probes.health, name="health"),
    path("ready", probes.ready, name="ready"),
    path("metrics", probes.metrics, name="metrics"),
    path("server/", views.jobs, name="server"),
    path("server/audit/", views.audit_page, name="audit-log"),
    path("server/deleted/", views.deleted, name="deleted-projects"),
    path("people/", views.people, name="people"),
]
api = [
    path("server/audit", endpoints.AuditExport.as_view(), name="audit-export"),
    path(
        "server/jobs/<int:job_id>/cancel", endpoints.CancelAnyJob.as_view(), name="cancel-any-job"
    ),
    path("users", endpoints.Users.as_view(), name="users"),
    path("users/<int:user_id>", endpoints.OneUser.as_view(), name="user"),
]
