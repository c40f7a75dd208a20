"""Notices an encoder that was installed after the projects got their suggestions."""

from django.db import transaction

from annotation.projects.models import Project
from annotation.projects.requests import request_retrain, request_suggestions
from annotation.training.models import Recipe
from annotation.training.queries import live_version, recipe_of, retrain_of
from annotation.training.services import locked_recipe
from extraction.taggers.encoders import best_tagger
from extraction.text import LANGUAGES

# What this process last saw. It reports changes only, so that two machines of which one is still
# downloading do not keep contradicting each other.
last_seen: dict[str, bool] = {}


def has_encoder(language: str) -> bool:
    return best_tagger(language) == "encoder"


def follow_encoders() -> None:
    """Asks for new suggestions and models in each language whose encoder has arrived."""
    for language in LANGUAGES:
        is_there = has_encoder(language)
        if last_seen.get(language) != is_there:
            if recipe_of(language).has_encoder != is_there:
                note_encoder(language, is_there=is_there)
            last_seen[language] = is_there


@transaction.atomic
def note_encoder(language: str, *, is_there: bool) -> None:
    """Stores whether the workers have the encoder, and has its arrival put to use."""
    recipe = locked_recipe(language)
    has_arrived = is_there and not recipe.has_encoder
    recipe.has_encoder = is_there
    recipe.save()
    if has_arrived:
        request_suggestions(Project.objects.filter(closed_at=None))
        if was_trained_without_encoder(recipe):
            request_retrain([recipe.language])


def was_trained_without_encoder(recipe: Recipe) -> bool:
    """Whether the recipe, left to choose, would now give a better model than it last did."""
    if recipe.is_pinned or recipe.method not in ("auto", "encoder"):
        return False
    if live := live_version(recipe.language):
        return live.summary["tagger"] != "encoder"
    # The first training may be under way, or may have failed for want of the encoder.
    return retrain_of(recipe.language) is not None
