"""The published answers.

They are from IFPUG's manual (Appendix C), a textbook, NESMA and SFP counts, and Chinese practice.
"""

import json
from dataclasses import fields, replace
from decimal import Decimal
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from counting.baseline import baseline_size_after, size_before_change
from counting.cost import CostParameters, estimate
from counting.counts import Count, CountType, side_by_side, total
from counting.exact import parse_number, rounded, shown
from counting.factors import FACTORS
from counting.functions import Change, Complexity, Function, Kind, Reuse
from counting.grids import complexity_of
from counting.rulesets import RULE_SETS
from counting.stored import from_json, to_json
from counting.vaf import Vaf
from extraction.messages import InputError
from tests.counting.rows import many, sized

IFPUG = "ifpug-4.3.1@1"
VAF_105 = Vaf((3,) * 12 + (2, 2))


def test_time_clock():
    totals = total(
        Count(IFPUG, sized("ILF 1/3 1/4; EIF 1/4; EI 1/3 2/5 2/2 2/5; EO 3/9 3/10; EQ 1/5"))
    )
    assert list(totals.by_kind.values()) == [14, 5, 14, 10, 3]
    assert totals.unadjusted == 46


def test_development_with_conversion():
    added = sized(
        "ILF 2/5 2/6 1/4 1/6; EIF 1/6 1/2 1/2 1/5; EI 1/5 1/7 2/6 1/7 3/7 2/11 1/6;"
        "EO 4/5 3/7 3/4 1/3 1/3 1/4; EQ 1/4 1/2 1/6 1/3 1/2"
    )
    count = Count(IFPUG, added + sized("EI 1/11", Change.CONVERSION), vaf=VAF_105)
    totals = total(count)
    assert count.type is CountType.DEVELOPMENT
    assert (
        totals.by_change[Change.ADDED],
        totals.by_change[Change.CONVERSION],
        totals.unadjusted,
    ) == (115, 3, 118)
    assert (totals.adjusted, rounded(totals.adjusted, 0)) == (F("123.9"), 124)
    baseline = baseline_size_after(count) * VAF_105.value
    assert (baseline, rounded(baseline, 0)) == (F("120.75"), 121)


def test_enhancement():
    first, second = sized("EI 3/8 1/8", Change.CHANGED)
    changed = (
        replace(first, refs_before=2, dets_before=6),
        replace(second, refs_before=1, dets_before=7),
    )
    count = Count(IFPUG, sized("EO 1/15") + changed + sized("EI 1/7", Change.DELETED), vaf=VAF_105)
    totals = total(count)
    assert count.type is CountType.ENHANCEMENT
    assert [
        totals.by_change[change] for change in (Change.ADDED, Change.CHANGED, Change.DELETED)
    ] == [4, 9, 3]
    assert size_before_change(count) == 7
    assert (totals.unadjusted, totals.adjusted, rounded(totals.adjusted, 0)) == (16, F("16.8"), 17)
    assert baseline_size_after(count, F(115)) == 118
    assert baseline_size_after(count, F(115)) * VAF_105.value == F("123.9")


def test_deleted_functions_take_the_earlier_vaf():
    functions = sized("EO 1/15") + sized("EI 1/7", Change.DELETED)
    count = Count(IFPUG, functions, vaf=Vaf((5,) * 14), vaf_before=Vaf((0,) * 14))
    assert total(count).adjusted == 4 * F("1.35") + 3 * F("0.65")


def test_a_new_baseline_needs_the_sizes_from_before():
    with pytest.raises(InputError, match="from before"):
        baseline_size_after(Count(IFPUG, sized("EI 3/8", Change.CHANGED)), F(100))


def test_vaf():
    functions = many(complexity=Complexity.AVERAGE, ILF=8, EIF=2, EI=30, EO=62, EQ=24)
    vaf = Vaf.of(",".join("3" * 14))
    totals = total(Count(IFPUG, functions, vaf=vaf))
    assert (totals.unadjusted, vaf.value, totals.adjusted) == (620, F("1.07"), F("663.4"))
    assert rounded(totals.adjusted, 0) == 663


def test_nesma_side_by_side():
    sizes = {
        id: totals.unadjusted
        for id, totals in side_by_side(many(ILF=7, EIF=2, EI=26, EO=5, EQ=5)).items()
    }
    assert (sizes["nesma-indicative@1"], sizes["nesma-estimated@1"], sizes["cn-estimated@1"]) == (
        275,
        208,
        233,
    )
    assert sizes[IFPUG] == 208  # What nobody has sized takes NESMA's estimate.


@pytest.mark.parametrize(("files", "processes", "size"), [(23, 25, "276.0"), (22, 19, "241.4")])
def test_simple_function_points(files, processes, size):
    assert total(
        Count("sfp", many(ILF=files - 1, EIF=1, EI=processes - 2, EO=1, EQ=1))
    ).unadjusted == F(size)


def test_chinese_workbook():
    functions = many(ILF=2, EI=2, EO=2) + many(Reuse.MEDIUM, EIF=1, EI=1, EO=2, EQ=2)
    cost = CostParameters.of(
        {
            "productivity": 7.88,
            "performance": 1,
            "integrity": "1.3",
            "team": Decimal("0.8"),
            "monthly_rate": 25000,
        }
    )
    totals = total(Count("cn-estimated", functions, cost=cost))
    result = totals.estimate
    assert (totals.unadjusted, totals.after_reuse, shown(result.adjusted_size)) == (
        67,
        F(172, 3),
        "79.69",
    )
    assert [shown(case.days) for case in (result.low, result.likely, result.high)] == [
        "66.94",
        "83.68",
        "100.41",
    ]
    assert shown(result.likely.cost) == "96182.53"


def test_government_platform():
    development = estimate(F(275), CostParameters.of({"stage": "1.21", "monthly_rate": 32343}))
    upkeep = {"stage": "1.21", "productivity": "0.84", "application": "1.18", "monthly_rate": 25630}
    operations = estimate(F(275), CostParameters.of(upkeep)).likely
    assert development.adjusted_size == F("332.75")
    assert (shown(development.likely.hours), shown(development.likely.cost)) == (
        "2236.08",
        "415641.01",
    )
    assert (shown(operations.hours), shown(operations.cost)) == ("329.82", "48582.37")
    with_other_costs = estimate(F(275), CostParameters.of(upkeep | {"other_costs": 25000})).likely
    assert shown(development.likely.cost + with_other_costs.cost) == "489223.38"


def test_reuse_and_change():
    count = Count("cn-estimated", ())
    assert count.priced_size(Function("a", Kind.EO, Change.CHANGED, Reuse.HIGH)) == F(4, 3)
    assert count.priced_size(Function("a", Kind.EIF, Change.DELETED, Reuse.MEDIUM)) == F(14, 15)


def test_halves_round_up():
    assert rounded(130 * VAF_105.value, 0) == 137
    assert [shown(F(text)) for text in ("2.675", "-2.675", "100", "0.004")] == [
        "2.68",
        "-2.68",
        "100",
        "0",
    ]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_unchanged_function_is_worth_nothing(rules):
    totals = total(Count(rules, sized("ILF 9/99; EI 1/1", Change.UNCHANGED)))
    assert totals.unadjusted == 0
    assert not totals.after_reuse


@pytest.mark.parametrize(
    ("kinds", "rows", "columns"),
    [
        ("ILF EIF", [(1, 1), (2, 5), (6, 99)], [(1, 19), (20, 50), (51, 999)]),
        ("EI", [(0, 1), (2, 2), (3, 99)], [(1, 4), (5, 15), (16, 999)]),
        ("EO EQ", [(0, 1), (2, 3), (4, 99)], [(1, 5), (6, 19), (20, 999)]),
    ],
)
def test_every_corner_of_every_grid(kinds, rows, columns):
    for kind in kinds.split():
        for refs, letters in zip(rows, ("lla", "lah", "ahh"), strict=True):
            for dets, letter in zip(columns, letters, strict=True):
                corners = sized(
                    f"{kind} " + " ".join(f"{ref}/{det}" for ref in refs for det in dets)
                )
                assert {complexity_of(function)[0] for function in corners} == {letter}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Count("cosmic", ()), "Choose one of"),
        (lambda: Count("sfp@2", ()), "Choose one of"),
        (lambda: Count("sfp", (), vaf=VAF_105), "no value adjustment"),
        (lambda: Vaf.of("3 3"), "14 ratings"),
        (lambda: Vaf.of("6 " * 14), "14 ratings"),
        (lambda: CostParameters.of({"hours_per_month": 0}), "cannot be 0"),
        (lambda: CostParameters.of({"sites": 2}), "cannot be 2"),
        (lambda: CostParameters.of({"speed": 2}), "no cost factor"),
        (lambda: parse_number("1e999999999"), "not a number"),
        (lambda: from_json(Count, {"format": 99}), "later release"),
    ],
)
def test_mistakes_are_named(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_every_cost_parameter_has_a_factor_and_market_figures_have_dates():
    numbers = [field.name for field in fields(CostParameters) if field.type is F]
    assert [factor.key for factor in FACTORS] == numbers
    defaults = {
        factor.key: factor.option(getattr(CostParameters(), factor.key)) for factor in FACTORS
    }
    assert "2025-10" in defaults["productivity"].label
    assert "2025-10" in defaults["monthly_rate"].label


def test_a_stored_count_keeps_opening():
    stored = """{"format": 1, "rules": "cn-estimated@1", "vaf": null,
        "cost": {"stage": "121/100", "id": "cn-cost@1"},
        "functions": [{"name": "订单", "kind": "ILF", "change": "changed", "reuse": "high"}]}"""
    assert total(from_json(Count, json.loads(stored))).estimate.adjusted_size == F(8, 3) * F("1.21")


numbers = st.none() | st.integers(0, 80)
functions = st.builds(
    Function,
    st.text(max_size=5),
    st.sampled_from(Kind),
    st.sampled_from(Change),
    st.sampled_from(Reuse),
    numbers,
    numbers,
    st.none() | st.sampled_from(Complexity),
    aliases=st.lists(st.text(max_size=3), max_size=2).map(tuple),
    claimed=st.none() | st.fractions(),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(functions, max_size=6),
    st.fractions(min_value=F(1, 9)),
    st.sampled_from(list(RULE_SETS.values())),
)
def test_counts_survive_json_exactly_and_their_parts_add_up(rows, stage, rules):
    cost = CostParameters(stage=stage)
    count = Count(rules.id, rows, vaf=VAF_105 if rules.takes_vaf else None, cost=cost)
    again = from_json(Count, json.loads(json.dumps(to_json(count))))
    totals = total(again)
    assert again == count
    assert totals == total(count)
    assert sum(totals.by_kind.values()) == sum(totals.by_change.values()) == totals.unadjusted
