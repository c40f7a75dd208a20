from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.access import (
    get_application,
    keeps_application,
    visible_applications,
)
from annotation.counts.baselines.reading import BaselineSearch, current_baseline, known_from
from annotation.counts.display import breakdown
from annotation.scores.charts import size_trend
from annotation.scores.sizes.queries import sized_projects, sizes_of
from annotation.web.pages import Context, page, paged
from counting.counts import Count
from counting.rulesets import china


@page("scores/sizes.html")
def sizes_page(request: SignedIn) -> Context:
    projects = paged(request, sized_projects(request.user))
    shown = sizes_of(request.user, projects.rows)
    return {
        "page": projects,
        "sizes": shown,
        "trend": size_trend(shown),
        "applications": visible_applications(request.user),
    }


FUNCTIONS_PER_PAGE = 100


@page("scores/application.html")
def application_page(request: SignedIn, application_id: int) -> Context:
    found = get_application(request.user, application_id)
    is_keeper = keeps_application(request.user, found)
    baseline = current_baseline(found.pk)
    functions = tuple(known.as_value() for known in known_from(baseline.entries()))
    named = BaselineSearch(baseline, request.GET.get("q", "")) if is_keeper else ()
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
        "sheets": found.sheets.select_related("by") if is_keeper else [],
    }
