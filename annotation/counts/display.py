"""Counts as the pages show them."""

from collections import Counter

from annotation.web.pages import Context
from counting.counts import Count, side_by_side, total
from counting.functions import Change, Kind
from counting.rulesets import RULE_SETS


def breakdown(count: Count) -> Context:
    """Gives a count's totals: by type, by change, and under every rule set."""
    totals = total(count)
    kinds = Counter(
        function.kind for function in count.functions if function.change is not Change.UNCHANGED
    )
    beside = []
    for rules, its_totals in side_by_side(count.functions).items():
        beside.append((RULE_SETS[rules], list(its_totals.by_kind.values()), its_totals.unadjusted))
    return {
        "count": count,
        "totals": totals,
        "kinds": [(kind, kinds[kind]) for kind in Kind],
        "changes": [(change, size) for change, size in totals.by_change.items() if size],
        "unchanged": len(count.functions) - kinds.total(),
        "beside": beside,
    }
