from django.urls import path

from annotation.scores.sizes import api as endpoints
from annotation.scores.sizes import views

APPLICATION = "applications/<int:application_id>"

pages = [
    path("sizes/", views.sizes_page, name="sizes"),
    path(f"{APPLICATION}/", views.application_page, name="application"),
]
api = [
    path("sizes", endpoints.Sizes.as_view(), name="sizes"),
]
