import csv
import io
from datetime import date

import openpyxl
import pytest

from extraction.formats import Part, Place, open_file, write_table
from extraction.formats.options import ReadOptions
from extraction.formats.source import Source
from extraction.formats.tables.sheets import sheets_of
from extraction.messages import InputError

ROWS = [
    ["ID", "Module", "Description"],
    ["R-1", "Sales", 'Save the "order", then print'],
    ["R-2", "库存", "管理员维护商品信息；并导出"],
]


def delimited(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def summary(result):
    assert result.errors == []
    return [[record.id, record.module, record.text] for record in result.records]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
@pytest.mark.parametrize("end", ["\r\n", "\n", "\r"])
def test_however_it_was_saved(read, encoding, delimiter, end):
    assert (
        summary(
            read("a.csv", delimited(ROWS, delimiter=delimiter, lineterminator=end).encode(encoding))
        )
        == ROWS[1:]
    )


@pytest.mark.parametrize(
    "rows",
    [
        [["Requirements"], ["Exported in May, by the tracker"], [], *ROWS],
        [[" id ", "MODULE", "description *"], *ROWS[1:]],
        [["需求编号", "所属模块", "需求描述（必填）"], *ROWS[1:]],
        [ROWS[0], ROWS[1], ["", "", ""], ROWS[0], ROWS[2], ["Total", "2", ""]],
        [["", *reversed(row), ""] for row in ROWS],
    ],
)
def test_however_it_was_laid_out(read, rows):
    assert summary(read("a.csv", delimited(rows))) == ROWS[1:]
    assert summary(read("a.xlsx", workbook(A=rows))) == ROWS[1:]


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (
            "As a clerk, I want orders, so that I bill.\n"
            "As a cook, I want menus, so that I plan.\n",
            None,
        ),
        (
            "text\nStore name, address and phone.\nLog in.\n",
            ["Store name, address and phone.", "Log in."],
        ),
        ('id, text\n1, "Save it, then print"\n', ["Save it, then print"]),
        ("R1,Store the orders\nR2,Log in\n", ["Store the orders", "Log in"]),
        ('sep=;\nid;text\n1;"Save" stores the order\n', ['"Save" stores the order']),
        ("Who,What\nAnn,The clerk saves the order\n", ["The clerk saves the order"]),
        (
            "As a,I want to,So that\nclerk,save orders,I can bill\n",
            ["As a clerk, I want to save orders, So that I can bill"],
        ),
        (
            "功能名称,功能说明\n订单导出,\n订单查询,按日期查询订单\n",
            ["订单导出", "订单查询\n按日期查询订单"],
        ),
        (
            "Summary,Issue key,Description\nOrders,S-1,Save *the* [order|http://x.test]\nMenus,S-2,\n",
            ["Orders\nSave the order", "Menus"],
        ),
        (
            "ID,Work Item Type,Title,Description\n1,Bug,Orders,<div>Save&nbsp;it</div><p>now</p>\n",
            ["Orders\nSave it\nnow"],
        ),
    ],
)
def test_finds_the_text(read, content, texts):
    assert read("a.csv", content).texts == (texts or content.splitlines())


def test_a_stray_separator_or_quote_is_an_error_with_its_line(read):
    assert (
        read("a.csv", "id,text\n1,Save it\n2,Save it, then print\n").errors[0].startswith("line 3:")
    )
    with pytest.raises(InputError, match="line 2"):
        read("a.csv", 'id,text\n1,"Save it\n2,Print it\n')


def test_an_empty_df_cell_is_not_no_df(read):
    content = "text,DF\nSave the order and invoice,order; invoice\nBe fast,none\nList products,\n"
    assert read("a.csv", content).spans == [((9, 14), (19, 26)), (), None]
    assert read("a.csv", content, empty_means_no_df=True).spans[2] == ()
    assert read("a.csv", content, names_column="").spans == [None] * 3


def test_names_that_were_edited_in_an_export_win_over_its_offsets(read):
    assert read(
        "a.csv", "text,DF,DF offsets\nSave the order and invoice,invoice,9..14\n"
    ).spans == [((19, 26),)]


def test_spans_in_a_cell(read):
    assert read("a.csv", "text,label\nSave the order,\"[(9, 14, 'DF')]\"\nBe fast,[]\n").spans == [
        ((9, 14),),
        (),
    ]


def test_blank_module_cells_continue_the_one_above(read):
    rows = [
        ["一级模块", "二级模块", "功能说明"],
        ["销售", "订单", "新增"],
        ["", "", "删除"],
        ["", "发票", "开具"],
        ["库存", "", "盘点"],
    ]
    modules = [record.module for record in read("a.xlsx", workbook(A=rows)).records]
    assert modules == ["销售 > 订单", "销售 > 订单", "销售 > 发票", "库存"]


def test_sheets_with_the_same_header_are_read_together(read, save):
    book = workbook(Cover=[["Shop"]], One=ROWS, Two=[["Title"], ROWS[0], ["R-3", "", "Print"]])
    result = read("a.xlsx", book)
    assert (result.ids, result.records[2].module, result.records[2].place) == (
        ["R-1", "R-2", "R-3"],
        "Two",
        "Two, row 3",
    )
    assert result.reading.choices.sheets == ("Cover", "One", "Two")
    assert (
        list(open_file(save("upload", book), result.reading.options, name="a.xlsx"))
        == result.records
    )
    assert read("a.xlsx", book, sheet="Two").ids == ["R-3"]
    assert read("a.xlsx", book, exclude=("Two",)).ids == ["R-1", "R-2"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            [
                ["角色", "用例", "流程", "涉及的数据"],
                ["船主", "订位", "填表", "泊位号、船名、船长、吃水"],
            ],
            [("", "订位\n填表")],
        ),
        (
            [
                ["序号", "功能点", "说明"],
                ["一", "泊位", ""],
                [1, "新增", "录入"],
                ["二、收费"],
                [1, "开票", "按月"],
            ],
            [("一 泊位", "新增\n录入"), ("二、收费", "开票\n按月")],
        ),
        (
            [
                ["No", "Feature", "Description"],
                ["1", "Berths"],
                ["1.1", "Add", "Any size"],
                ["2", "Bill", "Monthly"],
            ],
            [("1 Berths", "Add\nAny size"), ("", "Bill\nMonthly")],
        ),
        (
            [
                ["功能", "功能点", "描述"],
                ["泊位", "新增", "录入"],
                ["", "", "导入"],
                ["", "停用", "封闭"],
            ],
            [("泊位", "新增\n录入"), ("泊位", "新增\n导入"), ("泊位", "停用\n封闭")],
        ),
        (
            [
                ["一级功能", "二级功能", "三级功能"],
                ["港区泊位管理", "泊位", "新增"],
                ["", "航道", ""],
            ],
            [("港区泊位管理 > 泊位", "新增"), ("港区泊位管理 > 航道", "航道")],
        ),
        (
            [["Sprint", "Product Backlog", "Est."], ["One", "List berths", 2], ["", "Book one", 3]],
            [("", "List berths"), ("", "Book one")],
        ),
    ],
)
def test_a_feature_list_keeps_its_names_and_groups(read, rows, expected):
    result = read("a.xlsx", workbook(A=rows))
    assert [(record.module, record.text) for record in result.records] == expected
    assert result.warnings == []


def test_other_lists_on_the_sheet_are_not_dropped(read):
    rows = [
        ["R-1", "Moor a boat", ""],
        ["ID", "Description", "Extra"],
        ["R-2", "Pay the fee", ""],
        ["R-3", "", "Leave the berth"],
    ]
    assert read("a.xlsx", workbook(A=rows)).texts == [
        "R-1 | Moor a boat",
        "Pay the fee",
        "Leave the berth",
    ]


def test_an_empty_text_column_is_reported(read):
    result = read("a.csv", "需求编号,模块,需求描述\nR-1,泊位,\nR-2,收费,\n")
    assert (result.texts, result.warnings[0]) == ([], "The column “需求描述” is empty.")


def test_every_sheet_is_kept_and_those_with_requirements_are_in_scope(read, save):
    book = workbook(
        Revisions=[["Version", "Description"], ["1.0", "First draft"]],
        Web=ROWS,
        App=[["功能点", "功能描述"], ["扫码", "扫码靠泊"]],
        Berth=[["Field", "Type"], ["length", "int"]],
    )
    result = read("a.xlsx", book)
    assert result.texts == [ROWS[1][2], ROWS[2][2], "扫码\n扫码靠泊"]
    revision, _first, _second, app, fields = result.reading.passages()
    assert (revision.in_scope, revision.record.text) == (False, "First draft")
    assert (app.place, app.headings, app.name) == (Place(sheet="App", row=2), ("App",), "扫码")
    assert (fields.name, fields.parts) == ("Berth", (Part("length", "int"),))
    again = open_file(save("a.xlsx", book), result.reading.options)
    assert list(again.passages()) == list(result.reading.passages())
    assert read("a.xlsx", book, include=("Revisions",)).texts[0] == "First draft"


def test_every_choice_can_be_changed(read):
    result = read("a.csv", delimited(ROWS), text_column="module", id_column="", module_columns=())
    assert summary(result) == [["", "", "Sales"], ["", "", "库存"]]
    assert result.records[0].columns == {"ID": "R-1", "Description": ROWS[1][2]}
    with pytest.raises(InputError, match="The columns are: ID, Module, Description"):
        read("a.csv", delimited(ROWS), text_column="Body")


def test_sheets_give_strings_in_their_own_rows_and_columns(save):
    book = workbook(A=[[], [], [None, 3, 0.1 + 0.2, date(2024, 2, 1), "=1+1", "x"]])
    ((name, rows),) = sheets_of(Source.at(save("a.xlsx", book)), ReadOptions())[0]
    assert (name, list(rows)) == ("A", [(3, ["", "3", "0.3", "2024-02-01", "", "x"])])


DANGEROUS = [
    "=1+1",
    "+1",
    "-1",
    "@SUM(A1)",
    "\t=1",
    " =1",
    "{=1+1}",
    "http://x.test",
    "007",
    "<r><f>1</f></r>",
]


def test_no_text_becomes_a_formula_in_xlsx():
    stream = io.BytesIO()
    write_table(["=name"], [[text] for text in [*DANGEROUS, -2, None]], "xlsx", stream)
    cells = [row[0] for row in openpyxl.load_workbook(stream).active.iter_rows()]
    assert [(cell.value, cell.data_type) for cell in cells] == [
        *((text, "s") for text in ["=name", *DANGEROUS]),
        (-2, "n"),
    ]


def test_no_text_becomes_a_formula_in_csv():
    stream = io.BytesIO()
    write_table(["名称"], [[text] for text in [*DANGEROUS[:6], -2]], "csv", stream)
    assert stream.getvalue().decode().split("\r\n") == [
        "\ufeff名称",
        *(f"'{text}" for text in DANGEROUS[:6]),
        "-2",
        "",
    ]
