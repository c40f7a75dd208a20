from django.urls import path

from annotation.scores import api as endpoints
from annotation.scores import views

PROJECT = "projects/<int:project_id>"

pages = [
    path("scores/", views.portfolio_page, name="scores"),
    path(f"{PROJECT}/scores/", views.scores_page, name="project-scores"),
    path(f"{PROJECT}/scores/misses/", views.misses_page, name="project-misses"),
    path(f"{PROJECT}/glossary/", views.glossary_page, name="project-glossary"),
]
api = [
    path("scores", endpoints.AllScores.as_view(), name="all-scores"),
    path("scores/export", endpoints.AllScoresExport.as_view(), name="all-scores-export"),
    path(f"{PROJECT}/scores", endpoints.Scores.as_view(), name="scores"),
    path(f"{PROJECT}/scores/export", endpoints.ScoresExport.as_view(), name="scores-export"),
    path(f"{PROJECT}/scores/misses", endpoints.Misses.as_view(), name="misses"),
    path(f"{PROJECT}/glossary", endpoints.Glossary.as_view(), name="glossary"),
    path(f"{PROJECT}/glossary/export", endpoints.GlossaryExport.as_view(), name="glossary-export"),
]
