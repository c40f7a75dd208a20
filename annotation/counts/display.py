"""Counts as the pages show them."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.review.functions import parts
from annotation.web.pages import Context
from counting.cost import EFFORT_LABELS, CostParameters
from counting.counts import Count, side_by_side, total
from counting.differences import Differences
from counting.exact import shown
from counting.factors import FACTORS
from counting.functions import Change, Function, Kind
from counting.grids import complexity_of
from counting.rulesets import RULE_SETS, RuleSet
from counting.vaf import Vaf

ALL_PLACES = 20
FIELD_LABELS = {
    **parts.FIELD_LABELS,
    **parts.LIST_LABELS,
    "dets_before": gettext_lazy("DET before"),
    "refs_before": gettext_lazy("RET/FTR before"),
}


class Row(NamedTuple):
    function: Function
    rules: RuleSet

    @property
    def points(self) -> Fraction:
        return self.rules.points(self.function)

    @property
    def complexity(self) -> str:
        return complexity_of(self.function).label


def breakdown(count: Count) -> Context:
    totals, beside = total(count), side_by_side(count.functions)
    numbers = Counter(
        function.kind for function in count.functions if function.change is not Change.UNCHANGED
    )
    efforts = (
        (totals.estimate.low, totals.estimate.likely, totals.estimate.high)
        if totals.estimate
        else ()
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
        "efforts": [
            (_(label), [getattr(each, key) for each in efforts])
            for key, label in EFFORT_LABELS.items()
        ],
        "factors": factors_of(count.cost) if count.cost else [],
    }


def factors_of(cost: CostParameters) -> list[Context]:
    return [
        {
            "factor": factor,
            "value": shown(value := getattr(cost, factor.key), ALL_PLACES),
            "option": factor.option(value),
            "options": [(shown(option.value), option) for option in factor.options],
        }
        for factor in FACTORS
    ]


def described(differences: Differences) -> Iterator[tuple[str, str, Fraction | None]]:
    """What differs, how, and its effect on the size."""
    labels = {"rules": _("Rule set"), "vaf": "VAF", "vaf_before": _("VAF before")}
    labels |= {factor.key: factor.label for factor in FACTORS}
    for key, was, now in differences.parameters:
        yield labels[key], f"{written(was)} → {written(now)}", None
    for before, after, fields, effect in differences.rows:
        if before and after:
            changes = (
                f"{FIELD_LABELS[name]}:"
                f" {written(getattr(before, name))} → {written(getattr(after, name))}"
                for name in fields
            )
            yield after.name, "; ".join(changes) or _("Another weight"), effect
        elif function := after or before:
            yield (
                function.name,
                _("New in this version") if after else _("No longer counted"),
                effect,
            )


def written(value: Any) -> str:
    if isinstance(value, Vaf):
        value = value.value
    if isinstance(value, Fraction):
        return shown(value, ALL_PLACES)
    return (
        "–"
        if value is None
        else str(value if isinstance(value, Kind) else getattr(value, "label", value))
    )
