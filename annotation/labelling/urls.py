from django.urls import path

from annotation.labelling import api as endpoints
from annotation.labelling import project_api, search_views, views

PROJECT = "projects/<int:project_id>"
ROW = f"{PROJECT}/requirements/<int:requirement_id>"

pages = [
    path(f"{PROJECT}/progress/", views.progress, name="project-progress"),
    path(f"{PROJECT}/label/", views.workbench, name="project-label"),
    path(f"{PROJECT}/label/occurrences/", views.occurrences, name="project-occurrences"),
    path(f"{PROJECT}/consistency/", views.consistency_list, name="project-consistency"),
    path(f"{PROJECT}/disagreements/", views.disagreements, name="project-disagreements"),
    path(f"{PROJECT}/requirements/", search_views.requirement_list, name="project-requirements"),
    path(f"{PROJECT}/requirements/results/", search_views.results, name="project-results"),
]
api = [
    path(f"{PROJECT}/next", endpoints.Next.as_view(), name="next"),
    path(f"{PROJECT}/following", endpoints.Following.as_view(), name="following"),
    path(f"{ROW}/annotation", endpoints.RowAnnotation.as_view(), name="annotation"),
    path(f"{ROW}/settlement", endpoints.Settlement.as_view(), name="settlement"),
    path(f"{PROJECT}/assignments", endpoints.Assignments.as_view(), name="assignments"),
    path(f"{PROJECT}/occurrences", endpoints.Occurrences.as_view(), name="occurrences"),
    path(f"{PROJECT}/occurrences/<int:edit_id>", endpoints.OneBulkEdit.as_view(), name="bulk-edit"),
    path(f"{PROJECT}/agreement", endpoints.Agreements.as_view(), name="agreement"),
    path(f"{PROJECT}/consistency/names", endpoints.UnevenNames.as_view(), name="uneven-names"),
    path(f"{PROJECT}/consistency/doubts", endpoints.Doubts.as_view(), name="doubts"),
    path("projects/<int:project_id>", project_api.OneProject.as_view(), name="project"),
    path(f"{PROJECT}/requirements", endpoints.Requirements.as_view(), name="requirements"),
]
