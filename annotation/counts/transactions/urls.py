from django.urls import path

from annotation.counts.transactions import api as endpoints
from annotation.counts.transactions import views

PROJECT = "projects/<int:project_id>"

pages = [
    path(
        f"{PROJECT}/suggestions/transactions/",
        views.suggested,
        name="project-suggested-transactions",
    ),
    path(f"{PROJECT}/review/transactions/", views.board, name="project-transactions"),
]

api = [
    path(f"{PROJECT}/transactions", endpoints.Transactions.as_view(), name="transactions"),
    path(
        f"{PROJECT}/transactions/decisions",
        endpoints.TransactionDecisions.as_view(),
        name="transaction-decisions",
    ),
    path(
        f"{PROJECT}/transactions/verdicts",
        endpoints.TransactionVerdicts.as_view(),
        name="transaction-verdicts",
    ),
]
