from django.urls import path

from annotation.counts import api as endpoints
from annotation.counts import own_list, unsettled, views

PROJECT = "projects/<int:project_id>"

pages = [
    path(f"{PROJECT}/count/", views.summary_page, name="project-count"),
    path(f"{PROJECT}/count/unsettled/", unsettled.unsettled, name="project-unsettled"),
    path(f"{PROJECT}/count/terms/", views.terms_page, name="project-terms"),
    path(f"{PROJECT}/my-list/", own_list.own_list_page, name="project-list"),
]

api = [
    path(f"{PROJECT}/count", endpoints.DraftCount.as_view(), name="count"),
    path(f"{PROJECT}/counts", endpoints.SignedCounts.as_view(), name="counts"),
    path(f"{PROJECT}/counts/<int:number>", endpoints.OneSignedCount.as_view(), name="signed-count"),
]
