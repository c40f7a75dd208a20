from django.urls import URLPattern, path

from annotation.counts import views

PROJECT = "projects/<int:project_id>"

pages = [
    path(f"{PROJECT}/count/functions/", views.summary, name="project-functions"),
    path(f"{PROJECT}/count/matrix/", views.summary, name="project-matrix"),
]
api: list[URLPattern] = []
