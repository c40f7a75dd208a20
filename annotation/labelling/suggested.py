"""The suggestions that are stored with a requirement."""

from django.db.models import Q

from annotation.documents.models import Requirement
from counting.checks import Reason
from extraction.records import Suggestion


def suggestions_of(row: Requirement) -> list[Suggestion]:
    spans = row.suggestions.spans if hasattr(row, "suggestions") else []
    return [Suggestion(*each) for each in spans]


def runners_up_of(row: Requirement) -> list[Suggestion]:
    spans = row.suggestions.runners_up if hasattr(row, "suggestions") else []
    return [Suggestion(*each) for each in spans]


def fair_suggestions_of(row: Requirement) -> list[Suggestion] | None:
    spans = row.suggestions.fair_spans if hasattr(row, "suggestions") else None
    if spans is None:
        return None
    return [Suggestion(*each) for each in spans]


# For any other reason the name was rightly found, even though it does not count.
SPAN_REMOVING_REASONS = (Reason.NOT_DATA, Reason.ATTRIBUTE, Reason.CODE_DATA, Reason.TECHNICAL)
# Picks a project's names that an expert has rejected for such a reason, or has made a field.
NAMES_NO_DATA = Q(file__reason__in=SPAN_REMOVING_REASONS) | Q(role="field", is_placed=True)
