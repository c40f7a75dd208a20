import pytest

from tests.annotation.functions.shop import open_shop

SHEET = """某系统功能点清单
序号\t一级模块\t二级模块\t功能点计数项名称\t类别\tUFP\t重用程度\t修改类型
1\t采购\t供应商\t供应商\tILF\t10\t高\t新增
2\t\t\t修改供应商\tEI\t4\t中\t修改
3\t\t\tPlace order\tEI\t4\t低\t新增
4\t\t\t修改供应商\tEI\t4\t中\t修改
"""


@pytest.fixture
def shop(expert):
    return open_shop(expert)


def shown(api, **filters):
    ids = api.ok("get", "grid/order", **filters)["ids"]
    rows = {row["id"]: row for row in api.ok("get", "grid/rows", id=ids)["rows"]}
    return [rows[pk] for pk in ids]


def names(api, **filters):
    return [row["name"] for row in shown(api, **filters)]


def read(api, text, **more):
    return api.ok("post", "grid/clipboard", text=text, **more)


@pytest.mark.parametrize("rules", ["cn-estimated@1", "ifpug-4.3.1@1", "sfp@1"])
def test_the_totals_are_the_sums_of_the_rows_shown(shop, expert, rules):
    expert.ok("patch", "count", rules=rules)
    shop.edit("order", "Place order", modules=["Sales", "Orders"], reuse="high", dets=60, refs=3)
    shop.edit("customer", change="unchanged")
    shop.reject("client")
    shop.confirm("order")
    rows = shown(expert)
    totals = expert.ok("get", "grid/totals")
    assert totals["size"] == pytest.approx(sum(row["points"] for row in rows)) == shop.size()
    assert totals["priced"] == pytest.approx(sum(row["priced"] for row in rows), abs=0.02)
    assert totals["waiting"] == sum(row["is_waiting"] for row in rows) == 6
    paths = [module["path"] for module in totals["modules"]]
    assert paths == [[], ["Customers"], ["Sales"], ["Sales", "Orders"]]
    for module in totals["modules"]:
        inside = shown(expert, module=module["path"] or [""])
        assert module["size"] == pytest.approx(sum(row["points"] for row in inside))


def test_filters_narrow_the_rows(shop, expert):
    shop.confirm("order")
    shop.edit("client", modules=["sales", "Old"])
    assert names(expert, kind="ILF", module="Sales") == ["order", "order line"]
    assert names(expert, q="ORDER", is_open=True) == ["order line", "Place order", "Add order line"]


def test_a_whole_sheet_is_read_by_its_header_wherever_it_is_pasted(shop, expert):
    reading = read(expert, SHEET, column="reuse")
    assert (reading["is_list"], reading["size"], reading["known"]) == (True, 18, 1)
    assert "counted once: 修改供应商" in reading["warnings"][-1]
    before = shop.functions()
    step = expert.ok("post", "functions/pastes", rows=reading["rows"])
    added = shop["修改供应商"]
    assert (added["modules"], added["change"], added["reuse"]) == (
        ["采购", "供应商"],
        "changed",
        "medium",
    )
    assert shop.uses("修改供应商") == {"供应商": True}
    undone = shop.undo(step)
    assert shop.functions() == before
    redone = shop.undo(undone)
    assert expert.ok("get", "grid/totals")["own_step"]["id"] == redone["id"]
    assert shop["修改供应商"] == added


def test_a_sheet_leaves_alone_what_it_has_no_column_for(shop, expert):
    reading = read(expert, "Type\tFunction name\nEI\tPlace order")
    assert reading["rows"] == [{"name": "Place order", "kind": "EI"}]


@pytest.mark.parametrize(
    "text",
    ["打印发票\tEO\t\t修改\t高", "1\t打印发票\tEO\t5\t高\t修改", "EO\t打印发票\tHigh\tchanged\r\n"],
)
def test_new_rows_need_no_header(expert, text):
    row = {"name": "打印发票", "kind": "EO", "change": "changed", "reuse": "high"}
    assert read(expert, text)["rows"] == [row]


def test_cells_go_over_the_columns_from_the_chosen_one(expert):
    reading = read(expert, "A > B\t删除\t中\t99\n\n'=C\tnew\n", column="modules")
    assert reading["rows"] == [
        {"modules": ["A", "B"], "change": "deleted", "reuse": "medium"},
        {"modules": []},
        {"modules": ["=C"], "change": "added"},
    ]
    refusal = expert.refused("post", "grid/clipboard", text="高\n很高", column="reuse")
    assert "Row 2 has “很高”" in refusal


def test_a_paste_takes_no_more_queries_for_more_rows(shop, expert, django_assert_max_num_queries):
    rows = [{"name": f"Add part {n}", "kind": "EI", "dets": n + 1} for n in range(200)]
    with django_assert_max_num_queries(80):
        step = expert.ok("post", "functions/pastes", rows=rows)
    with django_assert_max_num_queries(80):
        shop.undo(step)


def test_the_matrix_follows_the_uses_and_the_verbs(shop, expert):
    order, customer = shop.ids("order", "customer")
    uses = [{"file": order, "writes": True}, {"file": customer, "writes": True}]
    shop.add("EI", "Delete order", uses=uses)
    shop.reject("Search customers")
    page = expert.client.get(f"/projects/{expert.project.pk}/count/matrix/")
    matrix = {}
    for file, cells in page.context["rows"]:
        matrix[file.name] = [cell.is_missing or [t.name for t in cell.shown] for cell in cells]
    assert matrix["customer"] == [["Create customer"], True, ["Delete order"], True]
    assert matrix["order"][3] == ["Delete order"]
    assert matrix["credit rating"] == [[], True, [], []]
