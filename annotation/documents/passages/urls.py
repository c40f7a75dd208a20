from django.urls import path

from annotation.documents.passages import api as endpoints
from annotation.documents.passages import views

DOCUMENTS = "projects/<int:project_id>/documents"
DOCUMENT = f"{DOCUMENTS}/<int:document_id>"

pages = [
    path(f"{DOCUMENTS}/", views.documents, name="project-documents"),
]

api = [
    path(DOCUMENTS, endpoints.Documents.as_view(), name="documents"),
    path(f"{DOCUMENT}/outline", endpoints.DocumentOutline.as_view(), name="outline"),
    path(f"{DOCUMENT}/passages", endpoints.DocumentPassages.as_view(), name="passages"),
    path(f"{DOCUMENT}/scope", endpoints.DocumentScope.as_view(), name="scope"),
]
