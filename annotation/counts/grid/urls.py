from django.urls import path

from annotation.counts.grid import api as endpoints
from annotation.counts.grid import views

PROJECT = "projects/<int:project_id>"
GRID = f"{PROJECT}/count/functions"

pages = [
    path(f"{GRID}/", views.grid, name="project-functions"),
    path(f"{GRID}/<int:function_id>/", views.panel, name="project-function"),
    path(f"{GRID}/<int:function_id>/passages/", views.passages, name="project-function-passages"),
    path(f"{GRID}/<int:function_id>/attach/", views.attaching, name="project-function-attach"),
    path(f"{PROJECT}/count/matrix/", views.matrix, name="project-matrix"),
]
api = [
    path(f"{PROJECT}/grid/order", endpoints.GridOrder.as_view(), name="grid-order"),
    path(f"{PROJECT}/grid/rows", endpoints.GridRows.as_view(), name="grid-rows"),
    path(f"{PROJECT}/grid/totals", endpoints.GridTotals.as_view(), name="grid-totals"),
    path(f"{PROJECT}/grid/clipboard", endpoints.Clipboard.as_view(), name="grid-clipboard"),
]
