"""Decides which version is live, and what lead experts do about training."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from annotation.accounts.access import require_lead
from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.errors import Refused
from annotation.jobs.models import Job
from annotation.projects.models import Project
from annotation.projects.requests import request_retrain, request_suggestions
from annotation.training.models import ModelVersion, Recipe
from extraction.parameters import check_parameters
from extraction.text import LANGUAGES


def locked_recipe(language: str) -> Recipe:
    """Locks the language's recipe. Whoever changes which version is live does this first."""
    if language not in LANGUAGES:
        raise Http404
    return Recipe.objects.select_for_update().get_or_create(language=language)[0]


def make_live(language: str, version: ModelVersion | None) -> None:
    """Makes this version live, or the starter model, and has open projects read again."""
    ModelVersion.objects.filter(language=language, is_live=True).update(is_live=False)
    if version:
        ModelVersion.objects.filter(pk=version.pk).update(is_live=True)
    request_suggestions(Project.objects.filter(closed_at=None))


@transaction.atomic
def withdraw_opted_out_versions() -> None:
    """Replaces each live version that learned from a project that no longer trains.

    The latest version that did not takes its place, or else the starter model.
    """
    for language in sorted(LANGUAGES):
        recipe = locked_recipe(language)
        versions = ModelVersion.objects.filter(language=language)
        if versions.filter(is_live=True, projects__trains=False).exists():
            recipe.is_pinned = False
            recipe.save()
            usable = versions.filter(was_held_back=False).exclude(file="")
            make_live(language, usable.exclude(projects__trains=False).first())


def retire_versions(project: Project, language: str) -> list[str]:
    """Withdraws the models that learned from the project, and returns their files."""
    recipe = locked_recipe(language)
    versions = project.model_versions.filter(language=language)
    files = []
    for model_file, trial_file in versions.values_list("file", "trial"):
        files += [model_file, trial_file]
    if versions.filter(is_live=True).exists():
        recipe.is_pinned = False
        recipe.save()
        request_retrain([language])
        make_live(language, None)
    versions.update(file="", trial="")
    return files


@transaction.atomic
def retrain_now(*, lead: User, language: str) -> Job:
    require_lead(lead)
    locked_recipe(language)
    return request_retrain([language], after_quiet=timedelta())[0]


@transaction.atomic
def set_recipe(*, lead: User, language: str, method: str, parameters: Mapping[str, object]) -> Job:
    """Stores the method and those parameters that differ from its defaults, and retrains."""
    require_lead(lead)
    recipe = locked_recipe(language)
    defaults = check_parameters(method, {})
    recipe.method = method
    recipe.parameters = {
        name: value
        for name, value in check_parameters(method, parameters).items()
        if value != defaults[name]
    }
    recipe.save()
    record(Action.MODEL, by=lead, subject=language, after=[method])
    return retrain_now(lead=lead, language=language)


@transaction.atomic
def pin_version(*, lead: User, language: str, number: int) -> None:
    """Makes the version live, and keeps it so whatever is trained later."""
    require_lead(lead)
    recipe = locked_recipe(language)
    version = get_object_or_404(ModelVersion, language=language, number=number)
    if not version.file:
        raise Refused(_("This version's files were pruned, so it cannot be used again."))
    if version.has_opted_out_project():
        raise Refused(
            _("This version learned from a project that has since opted out of training.")
        )
    recipe.is_pinned = True
    recipe.save()
    make_live(language, version)
    record(Action.PIN, by=lead, subject=language, after=[f"v{number}"])


@transaction.atomic
def release_pin(*, lead: User, language: str) -> None:
    require_lead(lead)
    recipe = locked_recipe(language)
    recipe.is_pinned = False
    recipe.save()
    record(Action.UNPIN, by=lead, subject=language)
    retrain_now(lead=lead, language=language)
