"""Cost factors as the fields of a form."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from counting.cost import CostParameters
from counting.exact import shown
from counting.factors import Factor
from counting.prices import NEUTRAL_FACTORS, written_factors


class FactorField(NamedTuple):
    factor: Factor
    value: str
    options: list[tuple[str, str]]
    """Its usual values, and what each stands for."""


def factor_fields(factors: Sequence[Factor], values: Mapping[str, str]) -> list[FactorField]:
    """Gives a field for each factor. Those that every profile must give come first."""
    fields = []
    for factor in sorted(factors, key=lambda factor: factor.key in NEUTRAL_FACTORS):
        # A usual amount of money is in a currency of its own.
        usual = () if factor.is_money else factor.options
        options = [(shown(option.value), option.label) for option in usual]
        fields.append(FactorField(factor, values.get(factor.key, ""), options))
    return fields


def filled_fields(prices: CostParameters) -> list[FactorField]:
    """Gives a field for each factor that bears on these prices, with its value."""
    return factor_fields(prices.factors, written_factors(prices))
