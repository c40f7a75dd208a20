from dataclasses import replace
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from counting.baseline import against_baseline, baseline_size_after, first_baseline, update_baseline
from counting.cost import CostParameters
from counting.counts import Count, total
from counting.differences import compare
from counting.early import RangeBasis, early_size
from counting.functions import Change, Function, Kind
from tests.counting.rows import many, named

IFPUG = "ifpug-4.3.1"


def test_what_the_application_has_starts_unchanged():
    baseline = [Function("客户信息", Kind.EIF, dets=30, refs=2), *named("EI 新增客户")]
    rows = against_baseline(
        named("ILF 客户", "ILF 合同", "EI 添加客户信息", "EI 删除客户"), baseline
    )
    assert [row.change for row in rows] == [
        Change.UNCHANGED,
        Change.ADDED,
        Change.UNCHANGED,
        Change.ADDED,
    ]
    assert (rows[0].kind, rows[0].dets, rows[0].dets_before) == (Kind.EIF, 30, 30)


def test_a_count_moves_the_baseline():
    baseline = update_baseline((), named("ILF Orders", "ILF Coupons", "EI Add order"))
    project = [
        Function("Order data", Kind.ILF, Change.CHANGED, dets=60, refs=2),
        Function("coupon", Kind.ILF, Change.DELETED),
        Function("Create order", Kind.EI, Change.UNCHANGED),
        Function("Load old orders", Kind.EI, Change.CONVERSION),
        Function("Invoices", Kind.ILF),
    ]
    after = update_baseline(baseline, project)
    assert [row.names for row in after] == [("Order data", "Orders"), ("Add order",), ("Invoices",)]
    assert total(Count(IFPUG, after)).unadjusted == 15 + 4 + 7


def test_ids_outrank_names():
    baseline = [Function("Orders", Kind.ILF, id="1"), Function("Order data", Kind.ILF, id="2")]
    after = update_baseline(baseline, [Function("Orders", Kind.ILF, Change.DELETED, id="2")])
    assert [row.id for row in after] == ["1"]


def test_bare_verbs_are_told_apart_by_their_modules():
    baseline = [Function("新增", Kind.EI, modules=("合同",))]
    assert (
        against_baseline([Function("新增", Kind.EI, modules=("发票",))], baseline)[0].change
        is Change.ADDED
    )


sizes = st.tuples(st.integers(1, 60), st.integers(1, 7))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.tuples(st.sampled_from(Kind), st.sampled_from(Change), sizes, sizes), max_size=8)
)
def test_the_baseline_formula_and_the_differences_agree_with_the_lists(rows):
    old, project = [], []
    for number, (kind, change, before, after) in enumerate(rows):
        function = Function(f"thing {number}", kind, dets=before[0], refs=before[1])
        if change not in (Change.ADDED, Change.CONVERSION):
            old.append(function)
        if change is Change.CHANGED:
            function = replace(
                function, dets=after[0], refs=after[1], dets_before=before[0], refs_before=before[1]
            )
        project.append(replace(function, change=change))
    was, now = Count(IFPUG, old), Count(IFPUG, update_baseline(old, project))
    assert total(now).unadjusted == baseline_size_after(
        Count(IFPUG, project), total(was).unadjusted
    )
    assert compare(was, now).effect == total(now).unadjusted - total(was).unadjusted


def test_differences_between_versions():
    before = Count(
        "cn-estimated", named("ILF Orders", "ILF Rates", "EQ View order"), cost=CostParameters()
    )
    cost = CostParameters(stage=Fraction(1))
    after = Count("cn-estimated", named("EI Add order", "EIF Rates", "ILF Orders"), cost=cost)
    differences = compare(before, after)
    assert [
        (row.before is None, row.after is None, row.fields, row.effect) for row in differences.rows
    ] == [
        (True, False, (), 4),
        (False, False, ("kind",), -3),
        (False, True, (), -4),
    ]
    assert differences.parameters == (("stage", Fraction("1.39"), 1),)
    assert compare(after, after).rows == ()


def test_early_size_takes_its_range_from_the_models_error():
    functions = (*many(ILF=2, EIF=2), Function("Known", Kind.ILF, Change.UNCHANGED))
    early = early_size(functions, precision=0.8, recall=0.5)
    assert (early.basis, early.size, early.low, early.likely, early.high) == (
        RangeBasis.MODEL,
        100,
        80,
        160,
        200,
    )
    assert early_size(functions).low is early_size(functions, precision=1, recall=0).high is None


def test_enough_signed_counts_replace_that_range():
    history = [(Fraction(200), Fraction(signed)) for signed in (220, 240, 200, 260, 230)]
    measured = {"precision": 0.8, "recall": 0.5}
    assert (
        early_size(many(ILF=2, EIF=2), history=[*history[:4], (0, 9)], **measured).basis
        is RangeBasis.MODEL
    )
    early = early_size(many(ILF=2, EIF=2), history=history, **measured)
    assert (early.basis, early.low, early.likely, early.high) == (RangeBasis.HISTORY, 100, 115, 130)
    assert early_size(many(ILF=2, EIF=2), history=[*history * 4, (1, 50)]).high == 130


def test_a_list_becomes_a_baseline_with_each_data_function_once():
    rows = [
        Function("Customers", Kind.EIF),
        Function("Customer data", Kind.ILF, Change.UNCHANGED),
        Function("Load customers", Kind.EI, Change.CONVERSION),
    ]
    assert first_baseline(rows) == (
        (Function("Customer data", Kind.ILF, aliases=("Customers",)),),
        rows[:1],
    )


def test_a_project_that_only_mentions_a_function_adds_its_alias():
    mentioned = Function("Customer", Kind.ILF, Change.UNCHANGED, aliases=("client",))
    assert update_baseline([Function("Customer", Kind.ILF)], [mentioned])[0].names == (
        "Customer",
        "client",
    )
