from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.access import (
    get_application,
    keeps_application,
    visible_applications,
)
from annotation.counts.baselines.services import current_baseline
from annotation.counts.display import breakdown
from annotation.scores.sizes.queries import sized_projects, sizes_of
from annotation.web.pages import Context, page, paged
from counting.counts import Count
from counting.rulesets import china
from extraction.text import name_key


@page("scores/sizes.html")
def sizes(request: SignedIn) -> Context:
    projects = paged(request, sized_projects(request.user))
    return {
        "page": projects,
        "sizes": sizes_of(request.user, projects.rows),
        "applications": visible_applications(request.user),
    }


FUNCTIONS_PER_PAGE = 100


@page("scores/application.html")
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
