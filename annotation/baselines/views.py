"""What each application has."""

from collections import defaultdict

from annotation.baselines.access import get_application, keeps_application, require_keeper
from annotation.baselines.services import current_baseline
from annotation.baselines.verbs import verbs_of
from annotation.counts.display import breakdown
from annotation.counts.sizes import sized_projects, sizes_of
from annotation.web.pages import Context, SignedIn, page, paged
from counting.counts import Count
from counting.rulesets import china
from counting.verbs import Action
from extraction.text import name_key

FUNCTIONS_PER_PAGE = 100


@page("baselines/application.html")
def application(request: SignedIn, application_id: int) -> Context:
    found = get_application(request.user, application_id)
    functions, is_keeper = current_baseline(found.pk), keeps_application(request.user, found)
    words = name_key(request.GET.get("q", ""))
    named = [
        row for row in functions if is_keeper and any(words in name_key(name) for name in row.names)
    ]
    figures = breakdown(Count(china.ESTIMATED.id, functions))
    return {
        "application": found,
        "is_keeper": is_keeper,
        "has_baseline": bool(functions),
        "kinds": figures["kinds"],
        "beside": figures["beside"],
        "page": paged(request, named, FUNCTIONS_PER_PAGE),
        "sizes": sizes_of(
            request.user, list(sized_projects(request.user).filter(application=found))
        ),
        "sheets": found.sheets.select_related("by").defer("functions") if is_keeper else [],
    }


@page("baselines/verbs.html")
def verbs(request: SignedIn, application_id: int) -> Context:
    found = get_application(request.user, application_id)
    require_keeper(request.user, found)
    own, lists = set(found.verbs.values_list("verb", flat=True)), defaultdict(list)
    for verb, action in verbs_of(found.pk).actions.items():
        lists[action, verb in own].append(verb)
    return {
        "application": found,
        "lists": [(action, lists[action, True], lists[action, False]) for action in Action],
    }
