from annotation.accounts.endpoints import SignedIn
from annotation.counts.findings.advice import total_effect
from annotation.counts.findings.checking import count_findings, list_findings
from annotation.counts.terms import rules_of
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.claims import claimed_size
from annotation.review.functions.redrafting import drafting
from annotation.web.pages import Context, paged

FINDINGS_PER_PAGE = 100


@project_page("counts/findings/page.html")
def findings_page(request: SignedIn, project: Project) -> Context:
    flags = count_findings(request.user, project)
    # Those that one click settles come first.
    flags.sort(key=lambda flag: flag.advice is None)
    rules = rules_of(project)
    return {
        **drafting(project),
        "page": paged(request, flags, FINDINGS_PER_PAGE),
        "total": len(flags),
        "effect": total_effect(flags),
        "of_lists": list_findings(request.user, project)[:FINDINGS_PER_PAGE],
        "claimed": claimed_size(project, rules),
        "rules": rules,
    }
