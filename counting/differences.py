"""What changed from one version of a count to the next."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from counting.counts import Count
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
    """`before` is None for a new row, and `after` for a row that is gone."""

    before: Function | None
    after: Function | None
    fields: tuple[str, ...]
    effect: Fraction


class ParameterDifference(NamedTuple):
    key: str  # "rules", "vaf", "vaf_before", "prices" or a cost factor's key
    before: object
    after: object


class Described(NamedTuple):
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
        """On the unadjusted size."""
        return sum((row.effect for row in self.rows), Fraction(0))


def compare(before: Count, after: Count) -> Differences:
    pairs: list[tuple[Function | None, Function | None]] = []
    gone = dict(enumerate(before.functions))
    places: dict[int, list[int]] = {}
    for place, row in gone.items():
        places.setdefault(id(row), []).append(place)
    for row, partner in pair_up(after.functions, before.functions):
        pairs.append((gone.pop(places[id(partner)].pop()) if partner else None, row))
    pairs += [(row, None) for row in gone.values()]

    rows = []
    for old, new in pairs:
        fields = _changed_fields(old, new) if old and new else ()
        effect = _points(after, new) - _points(before, old)
        if fields or effect or not (old and new):
            rows.append(RowDifference(old, new, fields, effect))
    was = _parameters(before)
    now = _parameters(after)
    shared = [key for key in was if key in now]
    parameters = (
        ParameterDifference(key, was[key], now[key]) for key in shared if was[key] != now[key]
    )
    return Differences(tuple(rows), tuple(parameters))


def _changed_fields(old: Function, new: Function) -> tuple[str, ...]:
    return tuple(name for name in _COMPARED if getattr(old, name) != getattr(new, name))


def _points(count: Count, function: Function | None) -> Fraction:
    return count.rule_set.points(function) if function else Fraction(0)


def _parameters(count: Count) -> dict[str, object]:
    parameters: dict[str, object] = {
        "rules": count.rules,
        "vaf": count.vaf,
        "vaf_before": count.vaf_before,
        "prices": count.cost and profile_name(count.cost),
    }
    for factor in count.cost.factors if count.cost else ():
        parameters[factor.key] = getattr(count.cost, factor.key)
    return parameters
