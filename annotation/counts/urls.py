from django.urls import path

from annotation.counts import api as endpoints
from annotation.counts import application_views, review_views, views

PROJECT = "projects/<int:project_id>"
APPLICATION = "applications/<int:application_id>"

pages = [
    path(f"{PROJECT}/suggestions/transactions/", review_views.suggested, name="project-suggested-transactions"),
    path(f"{PROJECT}/review/transactions/", review_views.board, name="project-transactions"),
    path(f"{PROJECT}/review/findings/", review_views.findings, name="project-findings"),
    path(f"{PROJECT}/count/", views.summary, name="project-count"),
    path(f"{PROJECT}/count/functions/", views.functions, name="project-functions"),
    path(f"{PROJECT}/count/function/", views.function, name="project-function"),
    path(f"{PROJECT}/count/matrix/", views.matrix, name="project-matrix"),
    path(f"{PROJECT}/count/terms/", views.terms, name="project-terms"),
    path(f"{PROJECT}/counts/<int:number>/", views.report, name="project-report"),
    path("sizes/", application_views.sizes, name="sizes"),
    path(f"{APPLICATION}/", application_views.application, name="application"),
    path(f"{APPLICATION}/verbs/", application_views.verbs, name="verbs"),
]

api = [
    path(f"{PROJECT}/transactions", endpoints.Transactions.as_view(), name="transactions"),
    path(f"{PROJECT}/transactions/decisions", endpoints.TransactionDecisions.as_view(), name="transaction-decisions"),
    path(f"{PROJECT}/transactions/verdicts", endpoints.TransactionVerdicts.as_view(), name="transaction-verdicts"),
    path(f"{PROJECT}/count", endpoints.DraftCount.as_view(), name="count"),
    path(f"{PROJECT}/count/functions", endpoints.DraftFunctions.as_view(), name="functions"),
    path(f"{PROJECT}/count/sizings", endpoints.Sizings.as_view(), name="sizings"),
    path(f"{PROJECT}/count/sizings/reset", endpoints.SizingReset.as_view(), name="sizing-reset"),
    path(f"{PROJECT}/count/export", endpoints.DraftExport.as_view(), name="count-export"),
    path(f"{PROJECT}/counts", endpoints.SignedCounts.as_view(), name="counts"),
    path(f"{PROJECT}/counts/<int:number>", endpoints.SignedCount.as_view(), name="signed-count"),
    path(f"{PROJECT}/counts/<int:number>/export", endpoints.SignedExport.as_view(), name="signed-export"),
    path("sizes", endpoints.Sizes.as_view(), name="sizes"),
    path(f"{APPLICATION}/baseline", endpoints.BaselineFunctions.as_view(), name="baseline"),
    path(f"{APPLICATION}/baseline/<int:sheet_id>", endpoints.OneBaselineSheet.as_view(), name="baseline-sheet"),
    path(f"{APPLICATION}/verbs", endpoints.Meanings.as_view(), name="verbs"),
]
