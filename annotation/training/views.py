from collections.abc import Mapping

from annotation.accounts.endpoints import SignedIn
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.training.api import DictionaryQuery
from annotation.training.comparison import held_out_comparison
from annotation.training.dictionary import list_entries
from annotation.training.models import EntryKind
from annotation.training.queries import Training, list_versions, trainings
from annotation.web.pages import Context, page, paged
from annotation.web.validation import validated
from extraction.methods import METHODS
from extraction.parameters import parameters_of
from extraction.taggers.encoders import lacks_encoder

VERSIONS_PER_PAGE = 20
ENTRIES_PER_PAGE = 300


@page("training/models.html")
def models(request: SignedIn) -> Context:
    by_language = {training.recipe.language: training for training in trainings(request.user)}
    language = request.GET.get("language", "")
    if language not in by_language:
        language = likely_language(by_language, request.LANGUAGE_CODE)
    training = by_language[language]
    method = request.GET.get("method", "")
    if method not in METHODS:
        method = training.recipe.method
    chosen = training.recipe.parameters if method == training.recipe.method else {}
    parameters = [
        (parameter, str(chosen.get(parameter.name, parameter.default)))
        for parameter in parameters_of(method)
    ]
    return {
        "languages": list(by_language),
        "training": training,
        "comparison": held_out_comparison(training.live),
        "page": paged(request, list_versions(request.user, language), VERSIONS_PER_PAGE),
        "lacks_encoder": lacks_encoder(language),
        "methods": METHODS,
        "method": method,
        "parameters": parameters,
    }


def likely_language(by_language: Mapping[str, Training], interface: str) -> str:
    """The language to show first: one that has been trained, and of those the interface's."""
    trained = [language for language, training in by_language.items() if training.job]
    candidates = trained or list(by_language)
    return next((language for language in candidates if language in interface), candidates[0])


def dictionary(request: SignedIn, project: Project | None = None) -> Context:
    query = validated(DictionaryQuery, request.GET)
    entries = list_entries(request.user, project, **query)
    return {
        **query,
        "page": paged(request, entries, ENTRIES_PER_PAGE),
        "total": entries.count(),
        "kinds": EntryKind.choices,
    }


shared_dictionary = page("training/dictionary.html")(dictionary)
project_dictionary = project_page("training/dictionary.html")(dictionary)
