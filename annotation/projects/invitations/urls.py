from django.urls import path

from annotation.projects.invitations import api as endpoints
from annotation.projects.invitations import views

pages = [
    path("join/<slug:secret>/", views.join, name="join"),
]
api = [
    path(
        "users/<int:user_id>/password-link", endpoints.PasswordLink.as_view(), name="password-link"
    ),
    path("invitations", endpoints.Invitations.as_view(), name="invitations"),
    path(
        "projects/<int:project_id>/invitations",
        endpoints.ProjectInvitations.as_view(),
        name="project-invitations",
    ),
    path(
        "projects/<int:project_id>/invitations/<int:invitation_id>",
        endpoints.ProjectInvitation.as_view(),
        name="project-invitation",
    ),
]
