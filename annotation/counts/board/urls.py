from django.urls import URLPattern, path

from annotation.counts.board import suggestion_views, views

PROJECT = "projects/<int:project_id>"
REVIEW = f"{PROJECT}/review"
SUGGESTIONS = f"{PROJECT}/suggestions"

pages = [
    path(f"{REVIEW}/", views.review, name="project-review"),
    path(f"{REVIEW}/rows/", views.review_rows, name="project-review-rows"),
    path(f"{REVIEW}/targets/", views.targets, name="project-review-targets"),
    path(f"{REVIEW}/<int:function_id>/", views.review_panel, name="project-review-panel"),
    path(f"{SUGGESTIONS}/", suggestion_views.suggestions, name="project-suggestions"),
    path(f"{SUGGESTIONS}/rows/", suggestion_views.suggestion_rows, name="project-suggestion-rows"),
    path(
        f"{SUGGESTIONS}/<int:function_id>/",
        suggestion_views.suggestion_panel,
        name="project-suggestion-panel",
    ),
    path(f"{PROJECT}/last-step/", views.undo_line, name="project-last-step"),
]
api: list[URLPattern] = []
