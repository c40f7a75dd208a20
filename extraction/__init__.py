"""Finds data functions in requirements.

The names here are imported on first use, so that the web server does not load NumPy just to read a
`Span`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from extraction.methods import METHODS
from extraction.parameters import check_parameters, parameters_of
from extraction.records import Record, Span, Suggestion
from extraction.training.holdout import clearly_worse, is_held_out

if TYPE_CHECKING:
    from extraction.model import Model, Reading, evaluate, load
    from extraction.training.models import starter_model, train

__all__ = [
    "METHODS",
    "Model",
    "Reading",
    "Record",
    "Span",
    "Suggestion",
    "check_parameters",
    "clearly_worse",
    "evaluate",
    "is_held_out",
    "load",
    "parameters_of",
    "starter_model",
    "train",
]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(name)
    if name in ("starter_model", "train"):
        return getattr(import_module("extraction.training.models"), name)
    return getattr(import_module("extraction.model"), name)
