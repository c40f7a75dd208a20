from django.urls import path

from annotation.counts.baselines import api as endpoints
from annotation.counts.baselines import views

APPLICATION = "applications/<int:application_id>"

pages = [
    path(f"{APPLICATION}/verbs/", views.verbs, name="verbs"),
]

api = [
    path(f"{APPLICATION}/baseline", endpoints.BaselineFunctions.as_view(), name="baseline"),
    path(
        f"{APPLICATION}/baseline/preview",
        endpoints.BaselinePreview.as_view(),
        name="baseline-preview",
    ),
    path(
        f"{APPLICATION}/baseline/<int:sheet_id>",
        endpoints.OneBaselineSheet.as_view(),
        name="baseline-sheet",
    ),
    path(f"{APPLICATION}/verbs", endpoints.Meanings.as_view(), name="verbs"),
]
