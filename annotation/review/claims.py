"""What developers' lists say beyond names: types and sizes."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from fractions import Fraction

from django.db.models import QuerySet

from annotation.projects.models import Project
from annotation.review.models import IS_HANDED_IN, ListEntry
from counting.functions import Function
from counting.rulesets import RuleSet
from counting.stored import from_json
from extraction.text import name_key


def linked_claims(
    entries: QuerySet[ListEntry], rules: str = ""
) -> list[tuple[Function, int | None]]:
    """Gives each claim with the id of its stored function.

    What one list repeats is repeated, as that is what it claims. What two lists share counts once.
    Given `rules`, a sheet that names another rule set loses its weights.
    """
    claims: list[tuple[Function, int | None]] = []
    times_on_list: Counter[Hashable] = Counter()
    times_taken: Counter[Hashable] = Counter()
    rows = entries.exclude(kind="").values_list("handover", "claim", "sheet__rules", "function")
    for handover, stored_claim, sheet_rules, function_id in rows:
        claim = from_json(Function, stored_claim or {})
        identity = (claim.kind.is_data, name_key(claim.name), claim.modules)
        times_on_list[handover, identity] += 1
        if times_on_list[handover, identity] <= times_taken[identity]:
            continue
        times_taken[identity] += 1
        if rules and sheet_rules and sheet_rules != rules:
            claim = replace(claim, claimed=None)
        claims.append((claim, function_id))
    return claims


def claims_in(entries: QuerySet[ListEntry], rules: str = "") -> list[Function]:
    return [claim for claim, _function_id in linked_claims(entries, rules)]


def handed_in_claims(project: Project, rules: str = "") -> list[Function]:
    return claims_in(project.entries.filter(IS_HANDED_IN), rules)


def size_of_claims(claims: Iterable[Function], rules: RuleSet) -> Fraction:
    """Adds up the points that each claims. One that claims none is weighed by the rules."""
    size = Fraction(0)
    for claim in claims:
        size += rules.points(claim) if claim.claimed is None else claim.claimed
    return size


def claimed_size(project: Project, rules: RuleSet) -> Fraction | None:
    """The size that the handed-in lists claim. None if they hold only names."""
    claims = handed_in_claims(project, rules.id)
    return size_of_claims(claims, rules) if claims else None
