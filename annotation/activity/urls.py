from django.urls import path

from annotation.activity import api as endpoints
from annotation.activity import views

pages = [
    path("projects/<int:project_id>/history/", views.history, name="project-history"),
    path("projects/<int:project_id>/comments/", views.comments, name="project-comments"),
    path("projects/<int:project_id>/comments/thread/", views.thread, name="project-thread"),
]
api = [
    path("projects/<int:project_id>/history", endpoints.History.as_view(), name="history"),
    path("projects/<int:project_id>/comments", endpoints.Comments.as_view(), name="comments"),
]
