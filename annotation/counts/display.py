"""Counts as the pages show them."""

from collections import Counter

from annotation.web.pages import Context
from counting.counts import Count, side_by_side, total
from counting.functions import Change, Kind
from counting.rulesets import RULE_SETS


def breakdown(count: Count) -> Context:
    totals = total(count)
    beside = side_by_side(count.functions)
    numbers = Counter(
        function.kind for function in count.functions if function.change is not Change.UNCHANGED
    )
    return {
        "count": count,
        "totals": totals,
        "kinds": [(kind, numbers[kind]) for kind in Kind],
        "changes": [(change, size) for change, size in totals.by_change.items() if size],
        "unchanged": len(count.functions) - numbers.total(),
        "beside": [
            (RULE_SETS[id], list(each.by_kind.values()), each.unadjusted)
            for id, each in beside.items()
        ],
    }
