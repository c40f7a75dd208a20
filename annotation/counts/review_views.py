"""The review's pages that also show sizes, the baseline or findings."""

from collections import defaultdict

from annotation.accounts.endpoints import SignedIn
from annotation.counts.terms import terms_of
from annotation.documents.filters import filters_in
from annotation.documents.queries import find_requirements
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.claims import claims_in, size_of_claims
from annotation.review.lists import own_entries
from annotation.web.pages import Context, paged
from counting.rulesets import rule_set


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
                size_of_claims(
                    claims_in(sheet.entries.all()), rule_set(sheet.rules or terms_of(project).rules)
                ),
            )
            for sheet in project.claim_sheets.filter(developer=request.user).exclude(
                entries__is_replaced=True
            )
        ],
        "drafted": sum(entry.handover_id is None for entry in entries),
        "handed_in": project.handovers.filter(developer=request.user).exists(),
    }
