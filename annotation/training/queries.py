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
    return user.is_lead or user.is_admin or user.memberships.filter(role=Role.EXPERT).exists()


def list_versions(user: User, language: str) -> QuerySet[ModelVersion]:
    if not follows_models(user):
        raise Forbidden(_("Only experts can see the models."))
    return ModelVersion.objects.filter(language=language)


def recipe_of(language: str) -> Recipe:
    return Recipe.objects.filter(language=language).first() or Recipe(language=language)


@dataclass(frozen=True)
class Training:
    """Where one language's training stands."""

    recipe: Recipe
    live: ModelVersion | None
    job: Job | None


def trainings(user: User) -> list[Training]:
    return [
        Training(
            recipe_of(language),
            list_versions(user, language).filter(is_live=True).first(),
            retrain_of(language),
        )
        for language in LANGUAGES
    ]


def retrain_of(language: str) -> Job | None:
    """The one that is under way, or else the last."""
    retrains = {"kind": "retrain", "subject": language}
    return unfinished_jobs(**retrains).first() or Job.objects.filter(**retrains).first()
