from django.urls import path

from annotation.counts.questions import api as endpoints
from annotation.counts.questions import views

PROJECT = "projects/<int:project_id>"

pages = [
    path(
        f"{PROJECT}/documents/<int:document_id>/questions/",
        views.questions_page,
        name="project-document-questions",
    ),
    path(f"{PROJECT}/question/", views.question_dialog, name="project-question"),
]

api = [path(f"{PROJECT}/questions", endpoints.Questions.as_view(), name="questions")]
