from django.urls import path

from annotation.counts.findings import api as endpoints
from annotation.counts.findings import views

PROJECT = "projects/<int:project_id>"

pages = [path(f"{PROJECT}/review/findings/", views.findings_page, name="project-findings")]
api = [
    path(f"{PROJECT}/findings", endpoints.Findings.as_view(), name="findings"),
    path(f"{PROJECT}/findings/keeps", endpoints.Keeps.as_view(), name="finding-keeps"),
]
