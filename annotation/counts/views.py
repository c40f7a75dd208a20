"""The summary of a project's count, and its terms."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.accounts.endpoints import SignedIn
from annotation.counts.display import breakdown
from annotation.counts.prices.forms import filled_fields
from annotation.counts.prices.services import offered_prices
from annotation.counts.queries import signed_counts, unsigned_count
from annotation.counts.terms import terms_of
from annotation.projects.access import require_reader, roles_of
from annotation.projects.applications import may_rename
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.review.claims import claimed_size
from annotation.review.functions.redrafting import drafting
from annotation.web.pages import Context
from counting.report.content import Report
from counting.report.record import NOTES, PEOPLE_NOTES, SCOPE_NOTES
from counting.rulesets import RULE_SETS, rule_set
from counting.vaf import CHARACTERISTICS, RATINGS

USUAL_RATING = 3


class NoteField(NamedTuple):
    key: str
    label: str
    text: str
    hint: str


@project_page("counts/summary.html")
def summary_page(request: SignedIn, project: Project) -> Context:
    draft = unsigned_count(request.user, project)
    return {
        **drafting(project),
        **breakdown(draft.count),
        **_note_fields(draft.terms.notes),
        "draft": draft,
        "may_rename_application": may_rename(request.user, project.application),
        "standard": Report(draft.count).standard,
        "claimed": claimed_size(project, draft.rules),
        "versions": signed_counts(request.user, project),
    }


@project_page("counts/terms.html")
def terms_page(request: SignedIn, project: Project) -> Context:
    require_reader(request.user, project)
    terms = terms_of(project)
    ratings = terms.ratings or [USUAL_RATING] * len(CHARACTERISTICS)
    offered = offered_prices() if Role.EXPERT in roles_of(request.user, project) else {}
    return {
        **_note_fields(terms.notes),
        "terms": terms,
        "rules": rule_set(terms.rules),
        "rule_sets": RULE_SETS.values(),
        "offered": offered,
        "is_offered": terms.chosen_prices in offered.values(),
        "has_own_figures": terms.prices and terms.prices not in offered.values(),
        "factors": filled_fields(terms.prices) if terms.prices else [],
        "characteristics": list(zip(CHARACTERISTICS, ratings, strict=True)),
        "ratings": RATINGS,
    }


def _note_fields(notes: Mapping[str, str]) -> Context:
    hints = {
        "purpose": _("What the count is for, such as a budget, a bid or an audit."),
        "scope": _("Which functions it covers, and which it does not."),
        "boundary": _("Where the application ends, and who uses it."),
        "outside_systems": _("Those that it exchanges data with, or “None”."),
        "assumptions": _("What you took to be so where the documents are silent."),
    }

    def fields(keys: Iterable[str]) -> list[NoteField]:
        return [
            NoteField(key, _(NOTES[key]), notes.get(key, ""), hints.get(key, "")) for key in keys
        ]

    return {
        "people_notes": fields(PEOPLE_NOTES),
        "scope_notes": fields(SCOPE_NOTES),
        "other_notes": fields(["assumptions"]),
    }
