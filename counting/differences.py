"""What changed from one version of a count to the next."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from counting.counts import Count
from counting.exact import exact_sum
from counting.functions import Function
from counting.matching import pair_up
from counting.prices import profile_name

_COMPARED = (
    "name",
    "kind",
    "change",
    "reuse",
    "dets",
    "refs",
    "complexity",
    "dets_before",
    "refs_before",
    "owner",
    "remarks",
)


class RowDifference(NamedTuple):
    """How one function differs. `before` is None if it is new, and `after` if it is gone."""

    before: Function | None
    after: Function | None
    fields: tuple[str, ...]
    effect: Fraction


class ParameterDifference(NamedTuple):
    key: str  # "rules", "vaf", "vaf_before", "prices" or a cost factor's key
    before: object
    after: object


class DescribedDifference(NamedTuple):
    """One difference, in words."""

    what: str
    how: str
    effect: Fraction | None = None


@dataclass(frozen=True, slots=True)
class Differences:
    rows: tuple[RowDifference, ...]
    parameters: tuple[ParameterDifference, ...]

    @property
    def effect(self) -> Fraction:
        """How much the unadjusted size has changed."""
        return exact_sum(row.effect for row in self.rows)


def compare(before: Count, after: Count) -> Differences:
    """Finds the functions, the rules and the prices in which two versions of a count differ."""
    rows = _row_differences(before, after)
    parameters = _parameter_differences(before, after)
    return Differences(tuple(rows), tuple(parameters))


def _row_differences(before: Count, after: Count) -> Iterator[RowDifference]:
    for old, new in _old_and_new(before, after):
        effect = _points(after, new) - _points(before, old)
        if old is None or new is None:
            yield RowDifference(old, new, (), effect)
            continue
        fields = _changed_fields(old, new)
        if fields or effect:
            yield RowDifference(old, new, fields, effect)


def _old_and_new(before: Count, after: Count) -> Iterator[tuple[Function | None, Function | None]]:
    """Pairs each function with its earlier version, then gives those that are gone."""
    # By the object's identity, since a count may hold two equal functions.
    unpaired = Counter(map(id, before.functions))
    for new, old in pair_up(after.functions, before.functions):
        if old:
            unpaired[id(old)] -= 1
        yield old, new
    for old in before.functions:
        if unpaired[id(old)]:
            unpaired[id(old)] -= 1
            yield old, None


def _parameter_differences(before: Count, after: Count) -> Iterator[ParameterDifference]:
    new_values = _parameters(after)
    for key, old_value in _parameters(before).items():
        if key in new_values and new_values[key] != old_value:
            yield ParameterDifference(key, old_value, new_values[key])


def _changed_fields(old: Function, new: Function) -> tuple[str, ...]:
    return tuple(name for name in _COMPARED if getattr(old, name) != getattr(new, name))


def _points(count: Count, function: Function | None) -> Fraction:
    return count.rule_set.points(function) if function else Fraction(0)


def _parameters(count: Count) -> dict[str, object]:
    parameters: dict[str, object] = {
        "rules": count.rules,
        "vaf": count.vaf,
        "vaf_before": count.vaf_before,
        "prices": None,
    }
    if count.cost:
        parameters["prices"] = profile_name(count.cost)
        for factor in count.cost.factors:
            parameters[factor.key] = getattr(count.cost, factor.key)
    return parameters
