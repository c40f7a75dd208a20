"""Gathers the routes of each capability."""

from importlib import import_module

CAPABILITIES = [
    "accounts",
    "projects",
    "imports",
    "requirements",
    "labelling",
    "training",
    "review",
    "transactions",
    "counts",
    "baselines",
    "reports",
    "comments",
    "history",
    "jobs",
    "administration",
]
_modules = [import_module(f"annotation.{name}.urls") for name in CAPABILITIES]
pages = [route for module in _modules for route in module.pages]
api = [route for module in _modules for route in module.api]
