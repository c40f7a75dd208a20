from django.urls import URLPattern, path

from annotation.counts import views

PROJECT = "projects/<int:project_id>"

pages = [
    path(f"{PROJECT}/review/findings/", views.summary, name="project-findings"),
]
api: list[URLPattern] = []
