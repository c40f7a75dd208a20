from django.urls import path

from annotation.training import api as endpoints
from annotation.training import views

PROJECT = "projects/<int:project_id>"

pages = [
    path("models/", views.models, name="models"),
    path("dictionary/", views.shared_dictionary, name="dictionary"),
    path(f"{PROJECT}/dictionary/", views.project_dictionary, name="project-dictionary"),
]
api = [
    path("models", endpoints.Trainings.as_view(), name="models"),
    path("models/<slug:language>/versions", endpoints.Versions.as_view(), name="versions"),
    path("models/<slug:language>/recipe", endpoints.LanguageRecipe.as_view(), name="recipe"),
    path("models/<slug:language>/pin", endpoints.Pin.as_view(), name="pin"),
    path("dictionary", endpoints.Dictionary.as_view(), name="dictionary"),
    path(
        "dictionary/<int:word_id>", endpoints.OneDictionaryEntry.as_view(), name="dictionary-entry"
    ),
    path(f"{PROJECT}/dictionary", endpoints.ProjectDictionary.as_view(), name="project-dictionary"),
    path(
        f"{PROJECT}/dictionary/<int:word_id>",
        endpoints.ProjectDictionaryEntry.as_view(),
        name="project-dictionary-entry",
    ),
]
