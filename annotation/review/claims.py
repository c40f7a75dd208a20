"""What developers' lists say beyond names: types and sizes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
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
    seen = defaultdict[int | None, Counter](Counter)
    most: Counter = Counter()
    rows = entries.exclude(kind="").values_list("handover", "claim", "sheet__rules", "function")
    for handover, claim, its_rules, function_id in rows:
        function = from_json(Function, claim or {})
        key = function.kind.is_data, name_key(function.name), function.modules
        seen[handover][key] += 1
        if seen[handover][key] > most[key]:
            most[key] += 1
            if rules and its_rules and its_rules != rules:
                function = replace(function, claimed=None)
            claims.append((function, function_id))
    return claims


def claims_in(entries: QuerySet[ListEntry], rules: str = "") -> list[Function]:
    return [claim for claim, _function_id in linked_claims(entries, rules)]


def handed_in_claims(project: Project, rules: str = "") -> list[Function]:
    return claims_in(project.entries.filter(IS_HANDED_IN), rules)


def size_of_claims(claims: Iterable[Function], rules: RuleSet) -> Fraction:
    size = Fraction(0)
    for claim in claims:
        size += rules.points(claim) if claim.claimed is None else claim.claimed
    return size


def claimed_size(project: Project, rules: RuleSet) -> Fraction | None:
    """None where the lists hold names alone, which claim no size."""
    claims = handed_in_claims(project, rules.id)
    return size_of_claims(claims, rules) if claims else None
