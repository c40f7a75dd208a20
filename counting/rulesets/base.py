"""What a rule set is."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from counting.exact import shown
from counting.functions import Change, Complexity, Function, Kind
from counting.grids import complexity_of
from extraction.messages import gettext

Weights = Mapping[Kind, Mapping[Complexity, Fraction]]


def weights(**by_kind: str) -> Weights:
    """Makes a table of weights: ILF="7/10/15" is low, average and high, and ILF="35" all three."""
    table = {}
    for kind, text in by_kind.items():
        values = [Fraction(part) for part in text.split("/")]
        if len(values) == 1:
            values *= len(Complexity)
        table[Kind[kind]] = dict(zip(Complexity, values, strict=True))
    return table


@dataclass(frozen=True, slots=True)
class RuleSet:
    """The weights of one method of counting, and the adjustments that it allows.

    Signed counts name it by `id`, so a changed number needs a new version beside the old one.
    """

    id: str
    name: str
    weights: Weights
    takes_vaf: bool = False
    takes_cost: bool = False  # the cost model's factors for reuse and change apply
    standard: str = ""  # what a report calls it, if not by its name

    @property
    def label(self) -> str:
        """Its name with its weights, since two rule sets go by the same name in Chinese."""
        listed = []
        for kind, row in self.weights.items():
            distinct = dict.fromkeys(map(shown, row.values()))
            listed.append(f"{kind} {'/'.join(distinct)}")
        return f"{gettext(self.name)} ({', '.join(listed)})"

    @property
    def uses_complexity(self) -> bool:
        return any(row[Complexity.LOW] != row[Complexity.HIGH] for row in self.weights.values())

    def weight(self, function: Function) -> Fraction:
        """Gives a function's size in an application."""
        return self.weights[function.kind][complexity_of(function)]

    def points(self, function: Function) -> Fraction:
        """Gives what a function adds to a project's unadjusted size: 0 if it is unchanged."""
        return Fraction(0) if function.change is Change.UNCHANGED else self.weight(function)
