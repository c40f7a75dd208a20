from django.urls import path

from annotation.counts.prices import api as endpoints
from annotation.counts.prices import views

pages = [path("prices/", views.profiles_page, name="prices")]

api = [
    path("prices", endpoints.Profiles.as_view(), name="prices"),
    path("prices/<int:profile_id>", endpoints.OneProfile.as_view(), name="price-profile"),
]
