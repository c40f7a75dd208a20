from django.urls import path

from annotation.scores.sizes import api as endpoints
from annotation.scores.sizes import views

APPLICATION = "applications/<int:application_id>"

pages = [
    path("sizes/", views.sizes, name="sizes"),
    path(f"{APPLICATION}/", views.application, name="application"),
]
api = [
    path("sizes", endpoints.Sizes.as_view(), name="sizes"),
]
