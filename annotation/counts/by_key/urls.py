from django.urls import URLPattern, path

from annotation.counts.by_key import api as endpoints

PROJECT = "projects/<int:project_id>"

pages: list[URLPattern] = []
api = [
    path(f"{PROJECT}/count/functions", endpoints.DraftFunctions.as_view(), name="functions"),
    path(f"{PROJECT}/count/sizings", endpoints.Sizings.as_view(), name="sizings"),
    path(f"{PROJECT}/count/sizings/reset", endpoints.SizingReset.as_view(), name="sizing-reset"),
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
