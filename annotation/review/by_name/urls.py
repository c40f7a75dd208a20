from django.urls import URLPattern, path

from annotation.review.by_name import api as endpoints

PROJECT = "projects/<int:project_id>"

pages: list[URLPattern] = []
api = [
    path(f"{PROJECT}/decisions", endpoints.Decisions.as_view(), name="decisions"),
    path(f"{PROJECT}/decisions/added", endpoints.AddedNames.as_view(), name="added-names"),
    path(f"{PROJECT}/items", endpoints.Items.as_view(), name="items"),
    path(
        f"{PROJECT}/items/<int:item_id>/evidence", endpoints.ItemEvidence.as_view(), name="evidence"
    ),
    path(f"{PROJECT}/review", endpoints.Board.as_view(), name="board"),
    path(f"{PROJECT}/review/verdicts", endpoints.Verdicts.as_view(), name="verdicts"),
]
