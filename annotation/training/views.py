from annotation.accounts.endpoints import SignedIn
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.training.api import DictionaryQuery
from annotation.training.comparison import held_out_comparison
from annotation.training.dictionary import list_entries
from annotation.training.models import EntryKind
from annotation.training.queries import list_versions, trainings
from annotation.web.pages import Context, page, paged
from annotation.web.validation import validated
from extraction.methods import METHODS
from extraction.parameters import parameters_of
from extraction.taggers.encoders import lacks_encoder


@page("training/models.html")
def models(request: SignedIn) -> Context:
    by_language = {training.recipe.language: training for training in trainings(request.user)}
    in_use = max(
        by_language,
        key=lambda language: (bool(by_language[language].job), language in request.LANGUAGE_CODE),
    )
    language = request.GET.get("language", "")
    if language not in by_language:
        language = in_use
    recipe = by_language[language].recipe
    method = request.GET.get("method", "")
    if method not in METHODS:
        method = recipe.method
    chosen = recipe.parameters if method == recipe.method else {}
    return {
        "languages": list(by_language),
        "training": by_language[language],
        "comparison": held_out_comparison(by_language[language].live),
        "page": paged(request, list_versions(request.user, language), 20),
        "lacks_encoder": lacks_encoder(language),
        "methods": METHODS,
        "method": method,
        "parameters": [
            (each, str(chosen.get(each.name, each.default))) for each in parameters_of(method)
        ],
    }


def dictionary(request: SignedIn, project: Project | None = None) -> Context:
    query = validated(DictionaryQuery, request.GET)
    entries = list_entries(request.user, project, **query)
    return {
        **query,
        "page": paged(request, entries, 300),
        "total": entries.count(),
        "kinds": EntryKind.choices,
    }


shared_dictionary = page("training/dictionary.html")(dictionary)
project_dictionary = project_page("training/dictionary.html")(dictionary)
