from dataclasses import replace
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from counting.audit import Balance, Cause, ClaimLine, audit, claimed_points
from counting.checks import Reason
from counting.cost import CostParameters, estimate
from counting.counts import Count, total
from counting.functions import Change, Function, Kind, Reuse
from counting.prices import BEIJING, money, profile_name
from counting.rulesets import RULE_SETS
from counting.vaf import Vaf
from tests.counting.report.sample import report

numbers = st.none() | st.integers(1, 60)
functions = st.builds(
    Function,
    st.sampled_from(["order", "Order", "bill"]),
    st.sampled_from(Kind),
    st.sampled_from(Change),
    st.sampled_from(Reuse),
    numbers,
    numbers,
    modules=st.lists(st.sampled_from("ab"), max_size=3).map(tuple),
    claimed=st.none() | st.integers(0, 15).map(Fraction),
)


@st.composite
def claims(draw):
    rules = draw(st.sampled_from(list(RULE_SETS.values())))
    rows = draw(st.lists(functions, max_size=6))
    factors = (Vaf((4,) * 14), Vaf((1,) * 14)) if rules.takes_vaf else ()
    positions = st.sampled_from([None, *range(len(rows))])
    lines = st.builds(ClaimLine, functions, positions, st.none() | st.sampled_from(Reason))
    return Count(rules.id, rows, *factors), draw(st.lists(lines, max_size=8))


@settings(derandomize=True, max_examples=100, deadline=None)
@given(claims(), st.sampled_from([BEIJING, CostParameters(point_price=Fraction(700))]))
def test_the_cuts_add_up_to_the_difference_and_each_has_a_reason(drawn, prices):
    count, claim = drawn
    result = audit(count, claim)
    totals = total(count)
    claimed = sum(claimed_points(line.claim, count.rule_set) for line in claim)
    assert result.total.approved == (totals.unadjusted, totals.priced)
    assert sum(line.cut.points for line in result.lines) == claimed - totals.unadjusted
    assert [line.claim for line in result.lines if line.claim] == [line.claim for line in claim]
    assert all(line.cause for line in result.lines if any(line.cut))
    for groups in (result.by_module(), result.by_cause()):
        subtotals = [Balance.of(lines) for lines in groups.values()]
        assert Balance.of(subtotals).cut == result.total.cut
    as_claimed = estimate(result.total.claimed.priced, prices).likely.cost
    as_counted = estimate(totals.priced, prices).likely.cost
    assert result.total.cut.priced * prices.per_point == as_claimed - as_counted


def test_each_cut_says_why():
    lines = [(line.name, line.cut.points, line.cause) for line in report().audit.lines]
    assert lines == [
        ("Berth", 5, Cause.WEIGHT),
        ("Mooring", 10, Reason.DUPLICATE),
        ("Book berth", 0, None),
        ("Tide", 3, Cause.TYPE),
        ("Total fees", 0, Cause.CHANGE),
        ("Flag", 10, Reason.CODE_DATA),
        ("Find <berth>\x0b", -4, Cause.NOT_CLAIMED),
    ]


def test_figures_with_no_profile_are_in_yuan_only_at_beijings_rate():
    stored = CostParameters.of({"stage": "1.21"})
    assert profile_name(stored) == "Beijing, CSBMK benchmark (2025-10)"
    assert money(Fraction(1500), stored) == "CNY 1,500.00"
    assert money(Fraction(1500), replace(stored, monthly_rate=Fraction(9000))) == "1,500.00"
