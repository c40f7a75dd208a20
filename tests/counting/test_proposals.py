import pytest

from counting.counts import Count, total
from counting.functions import Change, Function, Kind
from counting.proposals import (
    Flag,
    crud_matrix,
    find_mentions,
    propose_data_functions,
    propose_transactions,
)
from counting.verbs import Verbs
from extraction.messages import InputError
from extraction.text import parse_brackets
from tests.counting.rows import named


def mentions(*lines):
    records = map(parse_brackets, lines)
    return [
        found
        for at, row in enumerate(records)
        for found in find_mentions(row.text, row.spans, f"R{at + 1}")
    ]


def transactions(*lines, **inputs):
    return [
        f"{p.function.kind} {p.function.name}"
        for p in propose_transactions(mentions(*lines), **inputs)
    ]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "The clerk can add, approve or delete [orders].",
            ["EI Add orders", "EI Approve orders", "EI Delete orders"],
        ),
        ("[Invoices] shall be cancelled after a year.", ["EI Cancel Invoices"]),
        ("The system summarises [payments] by month.", ["EO Summarise payments"]),
        ("Users can look up [books].", ["EQ Look up books"]),
        ("Users can print [tickets].", ["EQ Print tickets"]),
        ("Users can export [tickets] with their totals.", ["EO Export tickets"]),
        ("Users can add a [comment] to a [post].", ["EI Add comment"]),
        ("Guests cannot delete [reviews].", []),
        ("I want to understand the [tariff].", []),
        ("店长可以对[优惠券]进行审核，并统计[销售记录]。", ["EI 审核优惠券", "EO 统计销售记录"]),
        ("店员不能删除[发票]。", []),
        ("删除后的[发票]留存一年。", []),
        ("管理员选择[门店]。", []),
    ],
)
def test_verbs_become_transactions(line, expected):
    assert transactions(line) == expected


def test_synonyms_and_aliases_make_one_transaction_with_all_its_evidence():
    [proposal] = propose_transactions(mentions("先登录。店员录入[会员信息]。", "系统保存[会员]。"))
    assert [(m.requirement, m.sentence) for m in proposal.evidence] == [
        ("R1", "店员录入会员信息。"),
        ("R2", "系统保存会员。"),
    ]


def test_maintain_expands_to_sixteen_points():
    proposals = propose_transactions(mentions("管理员维护[车辆]。"))
    assert [p.function.name for p in proposals] == ["新增车辆", "修改车辆", "删除车辆", "查询车辆"]
    assert {p.flag for p in proposals} == {Flag.EXPANDED}
    assert total(Count("cn-estimated", [p.function for p in proposals])).unadjusted == 16


def test_maintain_adds_only_what_is_missing():
    lines = ("Staff manage [rooms].", "Staff can remove a [room].")
    listed = named("ILF Rooms", "EI Create room", "EQ View room list")
    assert transactions(*lines, listed=listed) == ["EI Change Rooms", "EI Remove Rooms"]


def test_what_the_baseline_has_is_unchanged():
    baseline = [
        Function("Vehicles", Kind.EIF, aliases=("cars",), id="7"),
        Function("List vehicles", Kind.EQ, id="8"),
    ]
    found = mentions("Users can search [cars] and add [drivers].")
    rows = [p.function for p in propose_data_functions(found, baseline=baseline)]
    rows += [p.function for p in propose_transactions(found, baseline=baseline)]
    assert [(row.name, row.kind, row.change, row.id) for row in rows] == [
        ("Vehicles", Kind.EIF, Change.UNCHANGED, "7"),
        ("drivers", Kind.ILF, Change.ADDED, ""),
        ("List vehicles", Kind.EQ, Change.UNCHANGED, "8"),
        ("Add drivers", Kind.EI, Change.ADDED, ""),
    ]


def test_a_team_can_override_verbs():
    verbs = Verbs({"Shred": "delete", "view": "none"})
    assert transactions("Clerks shred [files] and can view [notes].", verbs=verbs) == [
        "EI Shred files"
    ]
    with pytest.raises(InputError, match="meanings"):
        Verbs({"shred": "destroy"})


@pytest.mark.parametrize(
    ("lines", "kind", "ground", "owner"),
    [
        (["Users can view [rates].", "Admins can edit [rates]."], "ILF", "maintained", ""),
        (["The system shall import [rates] from the treasury system."], "ILF", "imported", ""),
        (
            ["The system shall read [rates] from the Treasury system."],
            "EIF",
            "external",
            "Treasury system",
        ),
        (["[Rates] are maintained by the Treasury system."], "EIF", "external", "Treasury system"),
        (["Users can retrieve [rates] from the system."], "EIF", "read-only", ""),
        (["系统从人事系统获取[员工信息]。"], "EIF", "external", "人事系统"),
        (["[汇率]由财务系统维护。"], "EIF", "external", "财务系统"),
        (["管理员通过后台管理系统维护[汇率]。"], "ILF", "maintained", ""),
        (["[合同]包括编号和金额。"], "ILF", "assumed", ""),
    ],
)
def test_types_and_their_grounds(lines, kind, ground, owner):
    [proposal] = propose_data_functions(mentions(*lines))
    assert (proposal.function.kind, proposal.ground, proposal.function.owner) == (
        kind,
        ground,
        owner,
    )
    assert proposal.evidence[0].requirement == f"R{len(lines)}"


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("[会员]包括姓名、等级（金、银）、创建时间和电话等。", "姓名|等级|创建时间|电话"),
        ("显示[车辆]（车牌、型号、颜色），并返回。", "车牌|型号|颜色"),
        ("录入[车辆]的车牌、型号、颜色，系统保存。", "车牌|型号|颜色"),
        ("An [order] shall contain a number, the date, and a total.", "number|date|total"),
        (
            "A [guest] has the following fields:\n- name\n- phone: optional\nStaff see them.",
            "name|phone",
        ),
        ("管理[车辆]，包括新增车辆、删除车辆。", ""),
        ("Users compare [orders] with invoices and receipts.", ""),
        ("Show the [order] (if any).", ""),
    ],
)
def test_listed_fields(line, fields):
    assert "|".join(mentions(line)[0].fields) == fields


def test_a_field_is_one_det_however_often_it_is_listed():
    [proposal] = propose_data_functions(
        mentions("A [guest] has a name and a phone.", "[Guests] have a Name and age.")
    )
    assert (proposal.function.dets, proposal.function.refs) == (3, 1)


def test_kinds_of_a_data_function_are_not_its_fields():
    assert propose_data_functions(mentions("[票据]包括[发票]和[收据]。"))[0].function.dets is None


def test_the_matrix_shows_what_was_forgotten():
    found = mentions(
        "Staff add and view [rooms].", "Staff manage [guests].", "The system reads [rates]."
    )
    rows = crud_matrix(
        named("ILF Room", "ILF Guests", "EIF Rates", "EIF Maps", "EI Add room"), found
    )
    assert [row.missing for row in rows] == [("update", "delete"), (), (), ("read",)]
