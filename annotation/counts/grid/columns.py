"""The grid's columns. A rule set shows those that affect its price."""

import json
from typing import NamedTuple

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotation.review.functions.parts import FIELD_LABELS
from counting.functions import Change, Choice, Complexity, Kind, Reuse
from counting.rulesets import RuleSet
from counting.sheets import vocabulary

# For each column of choices: their type, and what count sheets call each of them.
COLUMN_CHOICES: dict[str, tuple[type[Choice], dict]] = {
    "kind": (Kind, vocabulary.KINDS),
    "change": (Change, vocabulary.CHANGES),
    "reuse": (Reuse, vocabulary.REUSES),
    "complexity": (Complexity, vocabulary.COMPLEXITIES),
}
# Where a count sheet's word for a column is not the grid's.
SHEET_ROLES = {"modules": "module1", "priced": "size"}


class CellOption(NamedTuple):
    """One of the values that a cell offers."""

    value: str
    label: str
    hint: str
    words: str
    """What may be typed for it, in either language, with "|" between."""


class GridColumn(NamedTuple):
    field: str
    title: str
    hint: str = ""

    @property
    def is_editable(self) -> bool:
        return self.field in FIELD_LABELS

    @property
    def sheet_title(self) -> str:
        """Its title on the clipboard, which DEX reads back in any language."""
        term = vocabulary.COLUMNS[SHEET_ROLES.get(self.field, self.field)]
        return term.written(get_language() or "")

    @property
    def options(self) -> list[CellOption]:
        if self.field not in COLUMN_CHOICES:
            return []
        choices, terms = COLUMN_CHOICES[self.field]
        options = []
        for choice in choices:
            words = "|".join(terms[choice][:2])
            if choices is Kind:
                options.append(CellOption(choice.value, choice.value, choice.label, words))
            else:
                options.append(CellOption(choice.value, choice.label, "", words))
        return options

    @property
    def options_as_json(self) -> str:
        return json.dumps([option._asdict() for option in self.options])


def grid_columns(rules: RuleSet) -> list[GridColumn]:
    """The columns that can be edited, and then those that DEX works out."""
    fields = ["name", "kind", "modules", "change"]
    if rules.takes_cost:
        fields.append("reuse")
    if rules.uses_complexity:
        fields += ["dets", "refs", "complexity"]
    columns = [GridColumn(field, str(FIELD_LABELS[field])) for field in fields]
    columns.append(GridColumn("points", "FP", _("Unadjusted function points")))
    if rules.takes_cost:
        columns.append(GridColumn("priced", "US", _("After reuse and change")))
    return columns
