"""Says what became of each line of the developers' claim."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from annotation.projects.models import Project
from annotation.review.claims import linked_claims
from annotation.review.functions.models import Function, Support
from annotation.review.models import IS_HANDED_IN, PART_REASONS
from counting import functions as counting
from counting.audit import ClaimLine
from counting.checks import Reason
from extraction.text import name_key

SET_ASIDE_REASONS: dict[str, Reason] = {
    Support.OUT_OF_SCOPE: Reason.OUT_OF_SCOPE,
    Support.LOST: Reason.NO_EVIDENCE,
}


def reason_against(function: Function) -> Reason | None:
    """Gives the expert's reason for not counting it, or else that of the documents."""
    if function.reason:
        return Reason(function.reason)
    return SET_ASIDE_REASONS.get(function.support)


def claim_lines(project: Project, counted: Sequence[Function], rules: str) -> list[ClaimLine]:
    """Gives a line for each claim. `counted` has the rows of the count, in its order."""
    claims = linked_claims(project.entries.filter(IS_HANDED_IN), rules)
    if not claims:
        return []
    functions = project.functions.only("project", "name", "reason", "note", "target", "support")
    by_id = {function.pk: function for function in functions}
    positions = {function.pk: index for index, function in enumerate(counted)}
    parts = project.names.filter(role__in=PART_REASONS).values_list("key", "file", "role")
    part_reasons = {(key, file_id): Reason(PART_REASONS[role]) for key, file_id, role in parts}
    lines = []
    for claim, function_id in claims:
        # The rest of a sheet's row is in the count, or plays no part in the audit.
        claim = replace(claim, description="", remarks="", reference="", place="")
        if function_id is None:
            lines.append(ClaimLine(claim))
        elif reason := part_reasons.get((name_key(claim.name), function_id)):
            lines.append(ClaimLine(claim, reason=reason, part_of=by_id[function_id].name))
        else:
            lines.append(_line(claim, by_id[function_id], by_id, positions))
    return lines


def _line(
    claim: counting.Function,
    function: Function,
    by_id: Mapping[int, Function],
    positions: Mapping[int, int],
) -> ClaimLine:
    """Says what became of a claim's row, or of the row that it was merged into."""
    final = by_id[function.target_id or function.pk]
    if final.pk not in positions:
        return ClaimLine(claim, reason=reason_against(final), note=final.note or function.note)
    reason = Reason(function.reason) if function.reason else None
    if function.reason in PART_REASONS.values():
        return ClaimLine(claim, reason=reason, note=function.note, part_of=final.name)
    return ClaimLine(claim, positions[final.pk], reason, function.note)
