from django.urls import URLPattern, path

from annotation.counts import views

PROJECT = "projects/<int:project_id>"

pages = [
    path(f"{PROJECT}/review/", views.summary, name="project-review"),
    path(f"{PROJECT}/suggestions/", views.summary, name="project-suggestions"),
]
api: list[URLPattern] = []
