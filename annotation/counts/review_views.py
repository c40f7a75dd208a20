"""The review's pages that also show sizes, the baseline or findings."""

from collections import Counter, defaultdict

from annotation.accounts.endpoints import SignedIn
from annotation.counts.board import baseline_names, note_baseline, note_findings
from annotation.counts.display import reading
from annotation.counts.draft import terms_of
from annotation.counts.findings import list_findings
from annotation.documents.filters import filters_in
from annotation.documents.queries import find_requirements
from annotation.projects.access import roles_of
from annotation.projects.endpoints import project_page
from annotation.projects.jobs.services import jobs_to_show
from annotation.projects.models import Project, Role
from annotation.review.alignment import Group, Line
from annotation.review.board import board_lines
from annotation.review.claims import claimed_size, claims_in, size_of
from annotation.review.lists import own_entries
from annotation.review.models import REASON_CHOICES, Verdict
from annotation.review.verdicts import REASONS_WITH_TARGET
from annotation.web.pages import Context, paged
from counting.checks import combined_effect
from counting.rulesets import rule_set
from extraction.text import name_key

LINES_PER_PAGE = 100


@project_page("review/own_list.html")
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
            (
                sheet,
                size_of(
                    claims_in(sheet.entries.all()), rule_set(sheet.rules or terms_of(project).rules)
                ),
            )
            for sheet in project.claim_sheets.filter(developer=request.user)
        ],
        "drafted": sum(entry.handover_id is None for entry in entries),
        "handed_in": project.handovers.filter(developer=request.user).exists(),
    }


@project_page("review/board.html")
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
    known, shown = (
        baseline_names(project) if may_judge else {},
        paged(request, lines, LINES_PER_PAGE),
    )
    on_the_page = [item for line in shown.rows for item in line.items]
    note_baseline(on_the_page, known)
    if (
        not hides_sides
    ):  # Only the developers' names are checked, so a flag would give their side away.
        note_findings(on_the_page, request.user, project)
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
        "reasons_with_target": REASONS_WITH_TARGET,
        "jobs": jobs_to_show(project),
    }


@project_page("review/findings.html")
def findings(request: SignedIn, project: Project) -> Context:
    flagged, rules = list_findings(request.user, project), rule_set(terms_of(project).rules)
    return {
        **reading(project),
        "page": paged(request, flagged, LINES_PER_PAGE),
        "total": len(flagged),
        "effect": combined_effect(each.finding for each in flagged),
        "claimed": claimed_size(project, rules),
        "rules": rules,
        "has_list": project.handovers.exists(),
    }
