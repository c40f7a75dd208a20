from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.access import (
    get_application,
    keeps_application,
    visible_applications,
)
from annotation.counts.baselines.api import BaselineQuery
from annotation.counts.baselines.reading import BaselineSearch, current_baseline, known_from
from annotation.counts.display import breakdown
from annotation.scores.charts import size_trend
from annotation.scores.sizes.queries import sized_projects, sizes_of
from annotation.web.pages import Context, page, paged
from annotation.web.validation import validated
from counting.counts import Count
from counting.rulesets import china

FUNCTIONS_PER_PAGE = 100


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


@page("scores/application.html")
def application_page(request: SignedIn, application_id: int) -> Context:
    application = get_application(request.user, application_id)
    is_keeper = keeps_application(request.user, application)
    baseline = current_baseline(application.pk)
    functions = tuple(known.as_value() for known in known_from(baseline.entries()))
    words = validated(BaselineQuery, request.GET)["q"]
    named = BaselineSearch(baseline, words) if is_keeper else ()
    projects = sized_projects(request.user).filter(application=application)
    figures = breakdown(Count(china.ESTIMATED.id, functions))
    return {
        "application": application,
        "is_keeper": is_keeper,
        "has_baseline": bool(functions),
        "kinds": figures["kinds"],
        "beside": figures["beside"],
        "page": paged(request, named, FUNCTIONS_PER_PAGE),
        "sizes": sizes_of(request.user, list(projects)),
        "sheets": application.sheets.select_related("by") if is_keeper else [],
    }
