from collections import Counter, defaultdict

from django.shortcuts import get_object_or_404

from annotation.counts.baseline import baseline_for
from annotation.counts.draft import terms_of
from annotation.counts.findings import review_list
from annotation.jobs.queries import unfinished_jobs
from annotation.projects.access import roles_of
from annotation.projects.models import Project, Role
from annotation.requirements.filters import filters_in
from annotation.requirements.queries import find_requirements
from annotation.review.alignment import Group, Line, nearest_known
from annotation.review.board import board_lines
from annotation.review.claims import claims_in, size_of
from annotation.review.developers import own_entries
from annotation.review.models import REASON_CHOICES, Verdict
from annotation.review.queries import list_items, passages_of
from annotation.web.pages import Context, SignedIn, page, paged
from counting.rulesets import rule_set
from extraction.text import name_key

LINES_PER_PAGE = 100
PASSAGES_ON_A_CARD = 2
PASSAGES_IN_THE_PANEL = 30


@page("review/own_list.html")
def own_list(request: SignedIn, project: Project) -> Context:
    entries = list(own_entries(request.user, project).defer("claim"))
    by_row = defaultdict(list)
    for entry in entries:
        by_row[entry.requirement_id].append(entry)
    rows = paged(request, find_requirements(request.user, project, **filters_in(request)))
    return {
        "page": rows,
        "rows": [(row, by_row[row.pk]) for row in rows.rows],
        "project_wide": by_row[None],
        "sheets": [
            (sheet, size_of(claims_in(sheet.entries.all()), rule_set(sheet.rules or terms_of(project).rules)))
            for sheet in project.claim_sheets.filter(developer=request.user)
        ],
        "drafted": sum(entry.handover_id is None for entry in entries),
        "handed_in": project.handovers.filter(developer=request.user).exists(),
    }


@page("review/suggestions.html")
def suggestions(request: SignedIn, project: Project) -> Context:
    tabs = defaultdict(list)
    for item in sorted(list_items(request.user, project), key=lambda item: -(item.confidence or 0)):
        if item.is_claimed:
            tabs["accepted"].append(item)
        elif item.decision:
            tabs["rejected"].append(item)
        elif item.confidence is not None and not item.verdict:
            tabs["waiting"].append(item)
    tab = request.GET.get("show", "waiting")
    shown = paged(request, tabs.get(tab, []))
    passages = passages_of(shown.rows, PASSAGES_ON_A_CARD)
    return {
        "tab": tab,
        "counts": {name: len(items) for name, items in tabs.items()},
        "page": shown,
        "cards": [(item, passages[item.pk]) for item in shown.rows],
        "jobs": unfinished_jobs(project=project),
    }


@page("review/board.html")
def board(request: SignedIn, project: Project) -> Context:
    lines = board_lines(request.user, project)
    items = sorted((item for line in lines for item in line.items), key=lambda item: item.key)
    sizes = Counter(line.group for line in lines)
    if hides_sides := request.GET.get("sides") == "hidden":
        lines = [Line(Group.EXPERT, item) for item in items]
    elif group := request.GET.get("group"):
        lines = [line for line in lines if line.group == group]
    if request.GET.get("open"):
        lines = [line for line in lines if not all(item.verdict for item in line.items)]
    if words := name_key(request.GET.get("q", "")):
        lines = [line for line in lines if any(words in item.key for item in line.items)]
    may_judge = Role.EXPERT in roles_of(request.user, project) and not project.closed_at
    baseline = [function for function in baseline_for(project) if function.kind.is_data] if may_judge else []
    known = {name_key(name): function.name for function in baseline for name in function.names}
    shown = paged(request, lines, LINES_PER_PAGE)
    nearest = nearest_known([item for line in shown.rows for item in line.items], known)
    flags = defaultdict(list)
    # Only the developers' names are checked, so a flag would give their side away.
    for flagged in review_list(project) if not hides_sides else ():
        flags[flagged.item].append(flagged.finding)
    for item in items:
        item.findings, item.in_baseline = flags[item], nearest.get(item.key)
    return {
        "page": shown,
        "hides_sides": hides_sides,
        "may_judge": may_judge,
        "groups": [(group, sizes[group]) for group in Group],
        "total": len(items),
        "waiting": sum(not item.verdict for item in items),
        "confirmed": dict.fromkeys(
            [*(item.name for item in items if item.verdict == Verdict.CONFIRMED), *known.values()]
        ),
        "reasons": REASON_CHOICES,
        "jobs": unfinished_jobs(project=project),
    }


@page("review/item.html")
def item(request: SignedIn, project: Project, item_id: int) -> Context:
    found = get_object_or_404(list_items(request.user, project), pk=item_id)
    return {"item": found, "passages": passages_of([found], PASSAGES_IN_THE_PANEL)[found.pk]}
