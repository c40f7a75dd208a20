from django.urls import path

from annotation.projects.comments import api as endpoints
from annotation.projects.comments import views

pages = [
    path("projects/<int:project_id>/comments/", views.comments, name="project-comments"),
    path("projects/<int:project_id>/comments/thread/", views.thread, name="project-thread"),
]

api = [
    path("projects/<int:project_id>/comments", endpoints.Comments.as_view(), name="comments"),
]
