from collections import defaultdict
from collections.abc import Iterable
from typing import Protocol

from django.shortcuts import get_object_or_404

from annotation.accounts.endpoints import SignedIn
from annotation.projects.endpoints import project_page
from annotation.projects.jobs.services import jobs_to_show
from annotation.projects.models import Project
from annotation.review.queries import list_items, passages_of, sees_blind_rows
from annotation.web.pages import Context, paged

PASSAGES_ON_A_CARD = 2
PASSAGES_IN_THE_PANEL = 30


@project_page("review/suggestions.html")
def suggestions(request: SignedIn, project: Project) -> Context:
    offered = (
        item
        for item in list_items(request.user, project)
        if item.confidence or item.is_listed or item.decision
    )
    tabs = decision_tabs(request, sorted(offered, key=lambda item: -(item.confidence or 0)))
    with_blind = sees_blind_rows(request.user, project)
    passages = passages_of(tabs["page"].rows, PASSAGES_ON_A_CARD, with_blind=with_blind)
    return {
        **tabs,
        "cards": [(item, passages[item.pk]) for item in tabs["page"].rows],
        "jobs": jobs_to_show(project),
    }


@project_page("review/item.html")
def item(request: SignedIn, project: Project, item_id: int) -> Context:
    found = get_object_or_404(list_items(request.user, project), pk=item_id)
    with_blind = sees_blind_rows(request.user, project)
    passages = passages_of([found], PASSAGES_IN_THE_PANEL, with_blind=with_blind)
    return {"item": found, "passages": passages[found.pk]}


class Decidable(Protocol):
    """A name or a transaction that developers decide on."""

    @property
    def is_claimed(self) -> bool: ...

    @property
    def decision(self) -> str: ...

    @property
    def verdict(self) -> str: ...


def decision_tabs(request: SignedIn, suggestions: Iterable[Decidable]) -> Context:
    tabs = defaultdict(list)
    for each in suggestions:
        if each.is_claimed:
            tabs["accepted"].append(each)
        elif each.decision:
            tabs["rejected"].append(each)
        elif not each.verdict:
            tabs["waiting"].append(each)
    tab = request.GET.get("show", "waiting")
    counts = {name: len(listed) for name, listed in tabs.items()}
    return {"tab": tab, "counts": counts, "page": paged(request, tabs[tab])}
