from django.urls import path

from annotation.requirements import api as endpoints
from annotation.requirements import views

PROJECT = "projects/<int:project_id>"

pages = [
    path(f"{PROJECT}/requirements/", views.requirement_list, name="project-requirements"),
    path(f"{PROJECT}/requirements/results/", views.results, name="project-results"),
    path(f"{PROJECT}/imports/", views.import_list, name="project-imports"),
    path(f"{PROJECT}/imports/<int:import_id>/", views.one_import, name="project-import"),
]
api = [
    path(f"{PROJECT}/requirements", endpoints.Requirements.as_view(), name="requirements"),
    path(f"{PROJECT}/requirements/export", endpoints.Export.as_view(), name="export"),
    path(f"{PROJECT}/imports", endpoints.Imports.as_view(), name="imports"),
    path(f"{PROJECT}/imports/<int:import_id>", endpoints.OneImport.as_view(), name="import"),
    path(f"{PROJECT}/imports/<int:import_id>/start", endpoints.StartImport.as_view(), name="start-import"),
]
