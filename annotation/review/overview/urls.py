from django.urls import path

from annotation.review.overview import api as endpoints
from annotation.review.overview import views

pages = [
    path("", views.home, name="home"),
    path("projects/<int:project_id>/", views.project_overview, name="project"),
]
api = [
    path("projects/<int:project_id>/progress", endpoints.Progress.as_view(), name="progress"),
]
