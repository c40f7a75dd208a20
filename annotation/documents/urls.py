from django.urls import URLPattern, path

from annotation.documents import api as endpoints

PROJECT = "projects/<int:project_id>"

pages: list[URLPattern] = []
api = [
    path(f"{PROJECT}/requirements/export", endpoints.Export.as_view(), name="export"),
]
