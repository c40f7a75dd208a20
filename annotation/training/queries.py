"""Reads recipes, versions and retrains."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.accounts.models import User
from annotation.errors import Forbidden
from annotation.jobs.models import Job
from annotation.jobs.queries import unfinished_jobs
from annotation.projects.models import Role
from annotation.training.models import ModelVersion, Recipe
from extraction.text import LANGUAGES


def follows_models(user: User) -> bool:
    """Whether the user may see the models, as any expert and an administrator may."""
    return user.is_lead or user.is_admin or user.memberships.filter(role=Role.EXPERT).exists()


def list_versions(user: User, language: str) -> QuerySet[ModelVersion]:
    if not follows_models(user):
        raise Forbidden(_("Only experts can see the models."))
    return ModelVersion.objects.filter(language=language)


def recipe_of(language: str) -> Recipe:
    return Recipe.objects.filter(language=language).first() or Recipe(language=language)


def live_version(language: str) -> ModelVersion | None:
    """The version that makes the language's suggestions. With none, the starter model does."""
    return ModelVersion.objects.filter(language=language, is_live=True).first()


@dataclass(frozen=True)
class Training:
    """Where one language's training stands."""

    recipe: Recipe
    live: ModelVersion | None
    job: Job | None


def trainings(user: User) -> list[Training]:
    """Where each language's training stands."""
    found = []
    for language in LANGUAGES:
        live = list_versions(user, language).filter(is_live=True).first()
        found.append(Training(recipe_of(language), live, retrain_of(language)))
    return found


def retrain_of(language: str) -> Job | None:
    """The language's retrain that is under way, or else its last."""
    retrains = {"kind": "retrain", "subject": language}
    return unfinished_jobs(**retrains).first() or Job.objects.filter(**retrains).first()
