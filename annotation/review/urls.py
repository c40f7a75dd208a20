from django.urls import URLPattern, path

from annotation.review import api as endpoints

PROJECT = "projects/<int:project_id>"

pages: list[URLPattern] = []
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
    path(f"{PROJECT}/items/export", endpoints.ListExport.as_view(), name="list-export"),
    path(f"{PROJECT}/review/closure", endpoints.Closure.as_view(), name="closure"),
    path(f"{PROJECT}/review/export", endpoints.ReviewExport.as_view(), name="review-export"),
]
