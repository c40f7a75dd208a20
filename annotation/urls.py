"""Gathers the routes of each capability."""

from importlib import import_module

CAPABILITIES = [
    "accounts",
    "projects",
    "requirements",
    "labelling",
    "training",
    "review",
    "counts",
    "reports",
    "jobs",
    "activity",
    "administration",
]

_modules = [import_module(f"annotation.{name}.urls") for name in CAPABILITIES]
pages = [route for module in _modules for route in module.pages]
api = [route for module in _modules for route in module.api]
