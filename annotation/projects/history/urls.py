from django.urls import path

from annotation.projects.history import api as endpoints
from annotation.projects.history import views

pages = [
    path("projects/<int:project_id>/history/", views.history, name="project-history"),
]
api = [
    path("projects/<int:project_id>/history", endpoints.History.as_view(), name="history"),
]
