from django.urls import path

from annotation.projects import api as endpoints
from annotation.projects import views

pages = [
    path("projects/<int:project_id>/team/", views.team, name="project-team"),
    path("projects/<int:project_id>/settings/", views.settings, name="project-settings"),
]
api = [
    path("applications", endpoints.Applications.as_view(), name="applications"),
    path(
        "applications/<int:application_id>", endpoints.OneApplication.as_view(), name="application"
    ),
    path("projects", endpoints.Projects.as_view(), name="projects"),
    path(
        "deleted-projects/<int:deleted_id>",
        endpoints.DeletedProject.as_view(),
        name="deleted-project",
    ),
    path(
        "deleted-projects/<int:deleted_id>/restore",
        endpoints.RestoreProject.as_view(),
        name="restore-project",
    ),
    path(
        "projects/<int:project_id>/application",
        endpoints.ProjectApplication.as_view(),
        name="move-project",
    ),
    path("projects/<int:project_id>/guide", endpoints.Guide.as_view(), name="guide"),
    path("projects/<int:project_id>/members", endpoints.Members.as_view(), name="members"),
]
