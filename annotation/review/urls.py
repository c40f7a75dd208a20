from django.urls import path

from annotation.review import api as endpoints
from annotation.review import views

PROJECT = "projects/<int:project_id>"

pages = [
    path(f"{PROJECT}/suggestions/", views.suggestions, name="project-suggestions"),
    path(f"{PROJECT}/review/<int:item_id>/", views.item, name="project-item"),
]
api = [
    path(f"{PROJECT}/list", endpoints.OwnList.as_view(), name="list"),
    path(f"{PROJECT}/list/<int:entry_id>", endpoints.OneEntry.as_view(), name="entry"),
    path(f"{PROJECT}/list/sheet", endpoints.OwnSheet.as_view(), name="list-sheet"),
    path(
        f"{PROJECT}/list/sheet/preview",
        endpoints.OwnSheetPreview.as_view(),
        name="list-sheet-preview",
    ),
    path(f"{PROJECT}/list/hand-in", endpoints.Handovers.as_view(), name="hand-in"),
    path(f"{PROJECT}/decisions", endpoints.Decisions.as_view(), name="decisions"),
    path(f"{PROJECT}/decisions/added", endpoints.AddedNames.as_view(), name="added-names"),
    path(f"{PROJECT}/items", endpoints.Items.as_view(), name="items"),
    path(
        f"{PROJECT}/items/<int:item_id>/evidence", endpoints.ItemEvidence.as_view(), name="evidence"
    ),
    path(f"{PROJECT}/items/export", endpoints.ListExport.as_view(), name="list-export"),
    path(f"{PROJECT}/review", endpoints.Board.as_view(), name="board"),
    path(f"{PROJECT}/review/verdicts", endpoints.Verdicts.as_view(), name="verdicts"),
    path(f"{PROJECT}/review/closure", endpoints.Closure.as_view(), name="closure"),
    path(f"{PROJECT}/review/export", endpoints.ReviewExport.as_view(), name="review-export"),
]
