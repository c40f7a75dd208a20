from django.urls import path

from annotation.counts.reports import api as endpoints
from annotation.counts.reports import views

DRAFT = "projects/<int:project_id>/count"
SIGNED = "projects/<int:project_id>/counts/<int:number>"

pages = [
    path(f"{DRAFT}/report/", views.report_page, name="project-draft-report"),
    path(f"{DRAFT}/audit/", views.claim_audit_page, name="project-audit"),
    path(f"{SIGNED}/", views.report_page, name="project-report"),
]

api = [
    path(f"{DRAFT}/export", endpoints.DraftExport.as_view(), name="count-export"),
    path(f"{DRAFT}/audit", endpoints.DraftAuditLines.as_view(), name="count-audit"),
    path(f"{SIGNED}/export", endpoints.SignedExport.as_view(), name="signed-export"),
    path(f"{SIGNED}/audit", endpoints.SignedAuditLines.as_view(), name="signed-audit"),
]
