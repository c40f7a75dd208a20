"""Gathers the routes of each room."""

from importlib import import_module

PACKAGES = [
    "accounts",
    "projects",
    "projects.comments",
    "projects.history",
    "projects.invitations",
    "projects.jobs",
    "documents",
    "documents.imports",
    "documents.passages",
    "labelling",
    "training",
    "review",
    "review.by_name",
    "review.functions",
    "review.overview",
    "counts",
    "counts.baselines",
    "counts.prices",
    "counts.reports",
    "counts.board",
    "counts.by_key",
    "counts.document",
    "counts.findings",
    "counts.questions",
    "counts.grid",
    "scores",
    "scores.sizes",
    "administration",
]

pages = []
api = []
for package in PACKAGES:
    routes = import_module(f"annotation.{package}.urls")
    pages += routes.pages
    api += routes.api
