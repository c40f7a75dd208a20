from django.urls import path

from annotation.counts.document import api as endpoints
from annotation.counts.document import dialogs, views

PASSAGES = "projects/<int:project_id>/passages"
DOCUMENT = "projects/<int:project_id>/documents/<int:document_id>"

pages = [
    path(f"{DOCUMENT}/", views.document, name="project-document"),
    path(f"{DOCUMENT}/part/", views.document_part, name="project-document-part"),
    path(f"{DOCUMENT}/overview/", views.overview, name="project-document-overview"),
    path(f"{DOCUMENT}/changes/", views.changes, name="project-document-changes"),
    path(f"{PASSAGES}/<int:passage_id>/", views.passage, name="project-passage"),
    path(f"{PASSAGES}/adding/", dialogs.adding, name="project-passage-adding"),
    path(f"{PASSAGES}/attaching/", dialogs.attaching, name="project-passage-attaching"),
]

api = [
    path(f"{DOCUMENT}/next", endpoints.NextPassage.as_view(), name="next-passage"),
]
