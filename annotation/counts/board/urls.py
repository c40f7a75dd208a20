from django.urls import URLPattern, path

from annotation.counts import views
from annotation.counts.board.views import undo_line

PROJECT = "projects/<int:project_id>"

pages = [
    path(f"{PROJECT}/last-step/", undo_line, name="project-last-step"),
    path(f"{PROJECT}/review/", views.summary, name="project-review"),
    path(f"{PROJECT}/suggestions/", views.summary, name="project-suggestions"),
]
api: list[URLPattern] = []
