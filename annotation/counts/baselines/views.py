"""What each application has."""

from collections import defaultdict

from django.shortcuts import get_object_or_404

from annotation.accounts.endpoints import SignedIn
from annotation.counts.baselines.access import get_application, require_keeper
from annotation.counts.baselines.api import BaselineQuery
from annotation.counts.baselines.reading import BaselineSearch, baseline_for
from annotation.counts.baselines.verbs import verbs_of
from annotation.projects.access import require_role
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.review.functions.queries import visible_functions
from annotation.web.fields import Id
from annotation.web.pages import Context, page, paged
from annotation.web.validation import validated
from counting.verbs import VerbAction


class ChoiceQuery(BaselineQuery):
    function = Id(required=False, allow_null=True)


@project_page("counts/baselines/baseline.html")
def baseline_page(request: SignedIn, project: Project) -> Context:
    """Lists the project's baseline. With a `function`, the expert chooses which one that is."""
    require_role(request.user, project, Role.EXPERT)
    query = validated(ChoiceQuery, request.GET)
    functions = visible_functions(request.user, project)
    chosen = None
    if query.get("function"):
        chosen = get_object_or_404(functions, pk=query["function"])
    shown = paged(request, BaselineSearch(baseline_for(project), query["q"], like=chosen))
    linked = functions.counted().filter(baseline__in=[known.id for known in shown.rows])
    linked_by_id = {str(row.baseline_id): row for row in linked.order_by()}
    rows = [(known, linked_by_id.get(known.id)) for known in shown.rows]
    return {"page": shown, "rows": rows, "function": chosen}


@page("counts/verbs.html")
def verbs_page(request: SignedIn, application_id: int) -> Context:
    application = get_application(request.user, application_id)
    require_keeper(request.user, application)
    teams_verbs = set(application.verbs.values_list("verb", flat=True))
    teams_lists: dict[VerbAction, list[str]] = defaultdict(list)
    standard_lists: dict[VerbAction, list[str]] = defaultdict(list)
    for verb, action in verbs_of(application.pk).actions.items():
        lists = teams_lists if verb in teams_verbs else standard_lists
        lists[action].append(verb)
    return {
        "application": application,
        "lists": [(action, teams_lists[action], standard_lists[action]) for action in VerbAction],
    }
