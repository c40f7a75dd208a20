from django.urls import path

from annotation.requirements import api as endpoints
from annotation.requirements import views

PROJECT = "projects/<int:project_id>"

pages = [
    path(f"{PROJECT}/requirements/", views.requirement_list, name="project-requirements"),
    path(f"{PROJECT}/requirements/results/", views.results, name="project-results"),
]
api = [
    path(f"{PROJECT}/requirements", endpoints.Requirements.as_view(), name="requirements"),
    path(f"{PROJECT}/requirements/export", endpoints.Export.as_view(), name="export"),
]
