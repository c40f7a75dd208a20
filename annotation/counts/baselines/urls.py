from django.urls import path

from annotation.counts.baselines import api as endpoints
from annotation.counts.baselines import views

APPLICATION = "applications/<int:application_id>"
PROJECT = "projects/<int:project_id>"

pages = [
    path(f"{PROJECT}/count/baseline/", views.baseline_page, name="project-baseline"),
    path(f"{APPLICATION}/verbs/", views.verbs_page, name="verbs"),
]

api = [
    path(f"{PROJECT}/baseline", endpoints.ProjectBaseline.as_view(), name="project-baseline"),
    path(f"{PROJECT}/functions/links", endpoints.Links.as_view(), name="function-links"),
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
