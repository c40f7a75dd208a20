from django.urls import path

from annotation.documents.imports import api as endpoints
from annotation.documents.imports import views

PROJECT = "projects/<int:project_id>"

pages = [
    path(f"{PROJECT}/imports/", views.import_list, name="project-imports"),
    path(f"{PROJECT}/imports/<int:import_id>/", views.one_import, name="project-import"),
]

api = [
    path("projects/from-file", endpoints.ProjectFromFile.as_view(), name="project-from-file"),
    path(f"{PROJECT}/imports", endpoints.Imports.as_view(), name="imports"),
    path(f"{PROJECT}/imports/<int:import_id>", endpoints.OneImport.as_view(), name="import"),
    path(
        f"{PROJECT}/imports/<int:import_id>/start",
        endpoints.StartImport.as_view(),
        name="start-import",
    ),
]
