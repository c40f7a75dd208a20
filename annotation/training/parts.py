"""What a lead expert edits in a language's training."""

from django.utils.translation import gettext as _

from annotation.training.models import ModelVersion, Recipe
from annotation.web.revisions import EditablePart, Parts


def training_parts(recipe: Recipe, live: ModelVersion | None) -> Parts:
    chosen = [f"{name}={value}" for name, value in sorted(recipe.parameters.items())]
    pinned = live.number if live and recipe.is_pinned else None
    return {
        "recipe": EditablePart(_("Method"), " ".join([recipe.method, *chosen])),
        "pin": EditablePart(_("Pinned version"), pinned),
    }
