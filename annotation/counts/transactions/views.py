"""Transactions, which stand beside the DFs on the suggestions page and the review board."""

from annotation.accounts.endpoints import SignedIn
from annotation.counts.display import reading
from annotation.counts.lines import with_passages
from annotation.counts.transactions.services import list_transactions
from annotation.projects.access import require_reader
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.views import decision_tabs
from annotation.web.pages import Context, paged
from counting.checks import Reason
from extraction.text import name_key

LINES_PER_PAGE = 100
TRANSACTION_REASONS = (
    Reason.NO_EVIDENCE,
    Reason.DUPLICATE,
    Reason.OUT_OF_SCOPE,
    Reason.CODE_DATA,
    Reason.TECHNICAL,
)


@project_page("counts/transactions/suggested.html")
def suggested(request: SignedIn, project: Project) -> Context:
    tabs = decision_tabs(request, list_transactions(request.user, project))
    return {**reading(project), **tabs, "rows": with_passages(tabs["page"].rows, 1)}


@project_page("counts/transactions/board.html")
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
