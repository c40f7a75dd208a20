"""Transactions and findings, which stand beside the DFs on the suggestions page and the review board."""

from collections import defaultdict

from annotation.counts.access import require_reader
from annotation.counts.display import reading
from annotation.counts.draft import terms_of
from annotation.counts.findings import review_list
from annotation.counts.lines import with_passages
from annotation.counts.transactions import list_transactions
from annotation.counts.worksheet import Worksheet
from annotation.projects.models import Project
from annotation.review.claims import claimed_size
from annotation.web.pages import Context, SignedIn, page, paged
from counting.checks import Reason, combined_effect
from counting.rulesets import rule_set
from extraction.text import name_key

LINES_PER_PAGE = 100
TRANSACTION_REASONS = (Reason.NO_EVIDENCE, Reason.DUPLICATE, Reason.OUT_OF_SCOPE, Reason.CODE_DATA, Reason.TECHNICAL)


@page("counts/suggested.html")
def suggested(request: SignedIn, project: Project) -> Context:
    tabs = defaultdict(list)
    for line in list_transactions(request.user, project):
        if line.stored and line.stored.is_claimed:
            tabs["accepted"].append(line)
        elif line.decision:
            tabs["rejected"].append(line)
        elif not line.verdict:
            tabs["waiting"].append(line)
    tab = request.GET.get("show", "waiting")
    shown = paged(request, tabs.get(tab, []))
    return {
        **reading(project),
        "tab": tab,
        "counts": {name: len(lines) for name, lines in tabs.items()},
        "page": shown,
        "rows": with_passages(shown.rows, 1),
    }


@page("counts/board.html")
def board(request: SignedIn, project: Project) -> Context:
    require_reader(request.user, project)
    everything = list_transactions(request.user, project)
    lines = [line for line in everything if line.is_open] if request.GET.get("open") else everything
    if words := name_key(request.GET.get("q", "")):
        lines = [line for line in lines if words in name_key(line.function.name)]
    shown = paged(request, lines, LINES_PER_PAGE)
    return {
        **reading(project),
        "page": shown,
        "rows": with_passages(shown.rows, 1),
        "total": len(everything),
        "waiting": sum(line.is_open for line in everything),
        "confirmable": sum(line.is_open and line.is_counted for line in everything),
        "reasons": TRANSACTION_REASONS,
    }


@page("counts/findings.html")
def findings(request: SignedIn, project: Project) -> Context:
    require_reader(request.user, project)
    flagged, rules = review_list(project, Worksheet(project)), rule_set(terms_of(project).rules)
    return {
        **reading(project),
        "page": paged(request, flagged, LINES_PER_PAGE),
        "total": len(flagged),
        "effect": combined_effect(each.finding for each in flagged),
        "claimed": claimed_size(project, rules),
        "rules": rules,
        "has_list": project.handovers.exists(),
    }
