from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from counting.checks import Reason, Rule, check, combined_effect
from counting.functions import Change, Complexity, Function, Kind
from counting.verbs import Verbs
from tests.counting.rows import named


def found(*rows, rules="cn-estimated", **inputs):
    return [(str(f.rule), *f.functions, f.effect) for f in check(named(*rows), rules, **inputs)]


def test_a_sound_list_has_no_findings():
    english = named(
        *(
            "ILF Customers",
            "ILF Change requests",
            "ILF Tax rates",
            "ILF Inspection reports",
            "ILF Purchase orders",
        ),
        *(
            "EI Add customer",
            "EI Edit customer",
            "EQ List customers",
            "EQ View customer",
            "EI Approve change request",
        ),
        *(
            "EI Reject change request",
            "EI Update tax rate",
            "EI Upload inspection report",
            "EI Place purchase order",
        ),
        *(
            "EO Generate customer report",
            "EQ Purchase order history",
            "EO Calculate price at exchange rate",
        ),
        Function("Exchange rates", Kind.EIF, owner="Treasury"),
    )
    chinese = named(
        *(
            "ILF 收款单",
            "ILF 付款单",
            "ILF 管理员",
            "ILF 审批记录",
            "ILF 临时工",
            "EI 新增收款单",
            "EI 付款单录入",
        ),
        *(
            "EI 删除管理员",
            "EQ 查询管理员",
            "EI 新增审批记录",
            "EQ 审批记录查询",
            "EO 付款单统计",
            "EI 登记临时工",
        ),
    )
    assert found(*english) == found(*chinese) == []


@pytest.mark.parametrize(
    ("rows", "finding"),
    [
        (["ILF Customer", "ILF CUSTOMERS"], ("duplicate", "CUSTOMERS", "Customer", -10)),
        (["ILF 客户", "ILF 客户信息表"], ("duplicate", "客户信息表", "客户", -10)),
        (["EIF Order data", "ILF Orders"], ("duplicate", "Order data", "Orders", -7)),
        (["EI 新增订单", "EI 订单信息添加"], ("duplicate", "订单信息添加", "新增订单", -4)),
        (["ILF Supplier", "ILF Suplier"], ("similar", "Suplier", "Supplier", -10)),
        (["ILF 客户信息", "ILF 客户基本信息"], ("similar", "客户基本信息", "客户信息", -10)),
        (["ILF Customers", "ILF Client data"], ("similar", "Client data", "Customers", -10)),
        (["ILF 性别字典"], ("code-data", "性别字典", -10)),
        (["ILF Country codes"], ("code-data", "Country codes", -10)),
        (["EI 维护数据字典"], ("code-data", "维护数据字典", -4)),
        (["ILF 订单临时表"], ("technical", "订单临时表", -10)),
        (["ILF Search index"], ("technical", "Search index", -10)),
        (["ILF Audit log"], ("audit-log", "Audit log", -10)),
        (["ILF 登录页面"], ("not-data", "登录页面", -10)),
        (["ILF Monthly sales report"], ("not-data", "Monthly sales report", -10)),
        (["ILF 订单", "ILF 查询订单"], ("not-data", "查询订单", -10)),
        (["ILF 商品", "ILF 商品价格"], ("attribute", "商品价格", "商品", -10)),
        (["ILF Password"], ("attribute", "Password", -10)),
        (["ILF 订单", "ILF 订单明细"], ("subgroup", "订单明细", "订单", -10)),
        (["ILF Invoices", "ILF Invoice lines"], ("subgroup", "Invoice lines", "Invoices", -10)),
        (["EQ Delete order"], ("wrong-type", "Delete order", 0)),
        (["EO 查询订单"], ("wrong-type", "查询订单", -1)),
        (["EQ 订单统计"], ("wrong-type", "订单统计", 1)),
        (["EO Export orders"], ("output", "Export orders", -1)),
        (["EI 用户登录"], ("log-in", "用户登录", 0)),
        (["EQ Orders sorted by date"], ("not-elementary", "Orders sorted by date", -4)),
        (["EI Manage orders", "EI Add order"], ("not-elementary", "Manage orders", 8)),
        (["EIF Rates"], ("no-owner", "Rates", 0)),
        (
            [Function("Rates", Kind.EIF, owner="Bank"), "EI Edit rates"],
            ("wrong-type", "Rates", "Edit rates", 3),
        ),
        (["ILF Rates", "EQ View rates"], ("unwritten", "Rates", -3)),
        (["ILF Rates", "ILF Sales orders", "EI Add order"], ("unused", "Rates", -10)),
        ([Function("View help", Kind.EQ, dets=2, refs=0)], ("elements", "View help", 0)),
        ([Function("Orders", Kind.ILF, claimed=Fraction(15))], ("weight", "Orders", 0)),
    ],
)
def test_each_rule(rows, finding):
    assert found(*rows) == [finding]


def test_a_subgroup_can_raise_its_parent():
    rows = [
        Function("Order", Kind.ILF, dets=18, refs=1),
        Function("Order items", Kind.ILF, dets=5, refs=1),
    ]
    [finding] = check(rows, "ifpug-4.3.1")
    assert (finding.reason, finding.rows, finding.effect) == (Reason.SUBGROUP, (1, 0), -7 + 3)


def test_a_stated_complexity_must_fit_the_grid():
    row = Function("Orders", Kind.ILF, dets=5, refs=1, complexity=Complexity.HIGH)
    assert found(row, rules="ifpug-4.3.1") == [("weight", "Orders", 0)]


def test_weights_of_another_rule_set_are_one_finding():
    rows = [
        replace(row, claimed=Fraction(10)) for row in named("ILF Orders", "ILF Rooms", "ILF Guests")
    ]
    [finding] = check(rows, "nesma-estimated")
    assert "cn-estimated@1" in finding.message


def test_transactions_that_only_look_alike_are_two():
    assert (
        found(*(Function("新增", Kind.EI, modules=(module,)) for module in ("合同", "发票"))) == []
    )
    assert (
        found(
            Function("Add order", Kind.EI, dets=9, refs=2),
            Function("Enter order", Kind.EI, dets=3, refs=1),
        )
        == []
    )


def test_an_enhancement_need_not_list_every_transaction():
    assert found(Function("Rates", Kind.ILF, Change.CHANGED), "EQ View orders") == []


def test_a_list_whose_transactions_name_no_data_is_not_all_unused():
    assert found("ILF Bookings", "ILF Guests", "EI Arrival", "EI Departure") == []


def test_truncated_names():
    [finding] = check(
        named("ILF 贷款模板", "ILF 合同"), "sfp", found_names=["商户贷款模板", "合同", "租赁合同"]
    )
    assert (finding.rule, finding.name, finding.effect) == (Rule.TRUNCATED, "商户贷款模板", 0)
    both = found("ILF card bill", "ILF Credit card bills", found_names=["credit card bill"])
    assert both == [("truncated", "card bill", "Credit card bills", -10)]


def test_evidence_and_baseline():
    assert found("ILF Orders", "ILF Rooms", evidenced={"orders"}) == [("no-evidence", "Rooms", -10)]
    rows = ("ILF Orders", Function("Rooms", Kind.ILF, Change.CHANGED))
    assert found(*rows, baseline=named("ILF Order data")) == [
        ("baseline", "Orders", "Order data", -10),
        ("baseline", "Rooms", 0),
    ]


def test_a_teams_verbs_are_used():
    assert found("EQ Shred order", verbs=Verbs({"shred": "delete"})) == [
        ("wrong-type", "Shred order", 0)
    ]


def test_a_function_is_taken_off_once():
    findings = check(named("ILF Cache", "ILF Cache"), "cn-estimated", evidenced=())
    assert (len(findings), combined_effect(findings)) == (4, -20)


words = st.sampled_from(
    [
        "订单",
        "明细",
        "信息",
        "查询",
        "维护",
        "字典",
        "add",
        "order",
        "s",
        "data",
        "log",
        "%",
        "%(name)s",
        "(",
        ".",
        " ",
    ]
)
rows = st.builds(
    Function,
    st.lists(words, max_size=4).map("".join),
    st.sampled_from(Kind),
    st.sampled_from(Change),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(rows, max_size=7), st.lists(rows, max_size=3))
def test_findings_name_their_rows_and_a_rejection_never_adds(functions, baseline):
    for finding in check(
        functions, "cn-estimated", baseline=baseline, found_names=[row.name for row in baseline]
    ):
        assert finding.functions[: len(finding.rows)] == tuple(
            functions[at].name for at in finding.rows
        )
        assert len(set(finding.rows)) == len(finding.rows)
        assert not finding.reason or finding.effect <= 0
