from dataclasses import replace
from itertools import cycle, product

import openpyxl
import pytest

from counting.cost import CostParameters
from counting.counts import Count
from counting.functions import Change, Complexity, Function, Kind, Reuse
from counting.rulesets import RULE_SETS
from counting.sheets import read_count_sheet, write_workbook
from counting.vaf import Vaf

SIZES = [(None, None), *product((1, 4, 5, 6, 15, 16, 19, 20, 50, 51), (0, 1, 2, 3, 4, 5, 6))]
FUNCTIONS = (
    Function(
        "=1+1",
        Kind.ILF,
        complexity=Complexity.HIGH,
        modules=("车队", "车辆"),
        reference="R-1",
        remarks="@x",
    ),
    Function(
        "<r>bus</r>",
        Kind.EIF,
        Change.CHANGED,
        dets=3,
        refs=1,
        dets_before=2,
        refs_before=1,
        modules=("车队",),
    ),
    Function("Total", Kind.EQ, owner="HR", description="+1"),
    *(
        Function(f"{kind} {dets} {refs}", kind, change, reuse, dets, refs)
        for ((dets, refs), kind), change, reuse in zip(
            product(SIZES, Kind),
            cycle([*Change, Change.ADDED, Change.ADDED]),
            cycle(Reuse),
            strict=False,
        )
    ),
)
COST = CostParameters.of(
    {"stage": 1.25, "sites": -1, "application": 1.3, "team": 0.8, "other_costs": 900}
)
VAFS = {"vaf": Vaf((3,) * 14), "vaf_before": Vaf((1,) * 14)}
COUNTS = [
    Count(id, FUNCTIONS, cost=COST, **(VAFS if rules.takes_vaf else {}))
    for id, rules in RULE_SETS.items()
]


def write(count, path, language="en"):
    with path.open("wb") as stream:
        write_workbook(count, stream, language=language, notes={"Purpose": "=A1"})
    return path


@pytest.mark.parametrize(
    ("count", "language"), list(zip(COUNTS, cycle(["en", "zh-hans"]), strict=False))
)
def test_a_workbook_reads_back(tmp_path, count, language):
    sheet = read_count_sheet(write(count, tmp_path / "count.xlsx", language))
    assert (sheet.rules, sheet.warnings) == (count.rules, ())
    assert (
        tuple(replace(function, place="", claimed=None) for function in sheet.functions)
        == FUNCTIONS
    )


def test_users_text_is_never_a_formula(tmp_path):
    book = openpyxl.load_workbook(write(COUNTS[0], tmp_path / "count.xlsx"))
    cells = [
        cell for sheet in book for row in sheet for cell in row if cell.value in ("=1+1", "=A1")
    ]
    assert [cell.data_type for cell in cells] == ["s", "s"]
