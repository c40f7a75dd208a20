"""A developer's own list. The page is in this room since it sizes their sheets."""

from collections import defaultdict
from fractions import Fraction

from annotation.accounts.endpoints import SignedIn
from annotation.accounts.models import User
from annotation.counts.terms import terms_of
from annotation.documents.filters import filters_in
from annotation.documents.queries import find_requirements
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.claims import claims_in, size_of_claims
from annotation.review.lists import own_entries
from annotation.review.models import ClaimSheet
from annotation.web.pages import Context, paged
from counting.rulesets import rule_set


@project_page("review/own_list.html")
def own_list_page(request: SignedIn, project: Project) -> Context:
    entries = list(own_entries(request.user, project).defer("claim"))
    by_row = defaultdict(list)
    for entry in entries:
        by_row[entry.requirement_id].append(entry)
    rows = paged(request, find_requirements(request.user, project, **filters_in(request)))
    not_handed_in = [entry for entry in entries if entry.handover_id is None]
    return {
        "page": rows,
        "rows": [(row, by_row[row.pk]) for row in rows.rows],
        "project_wide": by_row[None],
        "sheets": sized_sheets(request.user, project),
        "drafted": len(not_handed_in),
        "handed_in": project.handovers.filter(developer=request.user).exists(),
    }


def sized_sheets(developer: User, project: Project) -> list[tuple[ClaimSheet, Fraction]]:
    """Gives each of their sheets that is not replaced, with the size that it claims."""
    sheets = project.claim_sheets.filter(developer=developer).exclude(entries__is_replaced=True)
    sized = []
    for sheet in sheets:
        rules = rule_set(sheet.rules or terms_of(project).rules)
        sized.append((sheet, size_of_claims(claims_in(sheet.entries.all()), rules)))
    return sized
