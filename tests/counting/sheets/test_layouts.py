"""Sheets as cost assessors and analysts keep them. Cells are written with bars between them."""

import re
from fractions import Fraction

import openpyxl
import pytest

from counting.counts import Count, total
from counting.sheets import SheetOptions, preview_count_sheet, read_count_sheet, write_workbook
from extraction.messages import InputError

IFPUG = "ifpug-4.3.1"
CHINESE = "cn-estimated"


@pytest.fixture
def save(tmp_path):
    def save(text=None, /, **sheets):
        book = openpyxl.Workbook()
        for name, lines in (sheets or {"Count": text}).items():
            sheet = book.create_sheet(name)
            for line in lines.strip("\n").splitlines():
                sheet.append([cell.strip() or None for cell in line.split("|")])
        book.save(tmp_path / "count.xlsx")
        return tmp_path / "count.xlsx"

    return save


def listed(sheet):
    return ", ".join(f"{function.kind} {function.name}" for function in sheet.functions)


def size(sheet, rules=IFPUG):
    return total(Count(rules, sheet.functions)).unadjusted


LAYOUTS = {
    "blocks by type": (
        """
        1. Internal Logical Files (ILF)
        Name | DET | RET | Complexity | FP
        Bus | 25 | 2 | Average | 10
        Total | | | | 10

        2. External Inputs
        Name | DET | FTR | Complexity | FP
        Add bus | 3 | 1 | Low | 3
        Enter order total | 16 | 2 | High | 6
        Total | | | | 9
        Grand total | | | | 19
        """,
        "ILF Bus, EI Add bus, EI Enter order total",
        19,
    ),
    "the type as the title of the names": (
        """
        ILF | DETs | RETs | Complexity
        Bus | 4 | 1 | L
        External Outputs | DETs | FTRs | Complexity
        Timetable | 20 | 2 | H
        """,
        "ILF Bus, EO Timetable",
        14,
    ),
    "type headings under one header": (
        """
        Function | # of DETs | RETs/FTRs | UFP
        External Interface Files | | | 5
        Fares | 3 | 1 | 5
        External Inquiries
        View bus | 6 | 2 | 4
        EQ subtotal | | | 4
        Unadjusted function points | | | 9
        Value adjustment factor | | | 1.05
        Adjusted function points | | | 9.45
        """,
        "EIF Fares, EQ View bus",
        9,
    ),
    "a column for each type": (
        """
        Elementary process | Function type | | | | | DET | FTR
         | ILF | EIF | EI | EO | EQ
        Bus | x
        Add bus | | | X | | | 3 | 1
        Report total | | | | ✓ | | 20 | 4
        Total | 1 | 0 | 1 | 1 | 0
        """,
        "ILF Bus, EI Add bus, EO Report total",
        17,
    ),
    "points in a column for each type": (
        """
        Name | ILF | EIF | EI | EO | EQ
        Bus | 7
        Add bus | | | 4
        """,
        "ILF Bus, EI Add bus",
        11,
    ),
    "names in a column for each type": (
        """
        Use case | ILF | EI | EQ
        Fleet | Bus | Add bus; Sell bus | View bus
        """,
        "ILF Bus, EI Add bus, EI Sell bus, EQ View bus",
        19,
    ),
    "a column for each complexity": (
        """
        Name | Type | Low | Avg | High | Points
        Bus | ILF | | | x | 15
        Add bus | EI | 1 | 0 | 0 | 3
        Total | | 1 | 0 | 1 | 18
        """,
        "ILF Bus, EI Add bus",
        18,
    ),
    "complexities under each type": (
        """
        Function | ILF | | | EI | | | FP
         | L | A | H | L | A | H
         | 7 | 10 | 15 | 3 | 4 | 6
        Bus | | 1 | | | | | 10
        Keep buses | | | | 2 | | | 6
        """,
        "ILF Bus, EI Keep buses 1, EI Keep buses 2",
        16,
    ),
    "quantities": (
        """
        Function | Type | Complexity | Qty | Weight | Subtotal
        Bus | ILF | Low | 1 | 7 | 7
        Keep buses | EI | Low | 2 | 3 | 6
        Export | EO | Low | 0 | 4 | 0
        Total | | | 3 | | 13
        """,
        "ILF Bus, EI Keep buses 1, EI Keep buses 2",
        13,
    ),
    "elements by name": (
        """
        Type | Name | DET | FTR
        EI | Add bus | plate, seats (front, back), make; year, depot | Bus, Depot
        EQ | View bus | 3 (plate, seats, make) | Bus
        EI | Sell bus | plate | Bus
         | | price | Sale
         | | buyer
        """,
        "EI Add bus, EQ View bus, EI Sell bus",
        10,
    ),
    "bands of elements": (
        "Name | Type | DET | RET | Complexity\nBus | ILF | 20-50 | 2 to 5 | Average",
        "ILF Bus",
        10,
    ),
    "hints": (
        """
        Function name | Type | DET | RET/FTR
        (a short name) | ILF, EIF, EI, EO or EQ | How many fields | How many files
        Bus | ILF - Internal Logical File | 4 | 1
        """,
        "ILF Bus",
        7,
    ),
    "lists side by side": (
        """
        Name | Type | DET | RET | | Name | Type | DET | FTR
        Bus | ILF | 4 | 1 | | Add bus | EI | 4 | 1
         | | | | | View bus | EQ | 4 | 1
        """,
        "ILF Bus, EI Add bus, EQ View bus",
        13,
    ),
    "data and transactions in their own columns": (
        """
        Project | Depot | Type | Development
        Counted by | Planning

        No | Name | Type | Data | | Transaction | | Complexity
         | | | DET | RET | DET | FTR
        1 | Bus | ILF | 51 | 2
        2 | Add bus | EI | | | 16 | 3
        """,
        "ILF Bus, EI Add bus",
        21,
    ),
    "names alone under types": (
        "ILF\nBus\nDepot\nExternal inputs\nAdd bus",
        "ILF Bus, ILF Depot, EI Add bus",
        18,
    ),
    "sizes before and after a change": (
        """
         | | Before | | After
        Name | Type | DET | FTR | DET | FTR
        Add bus | EI | 3 | 1 | 16 | 3
        """,
        "EI Add bus",
        6,
    ),
    "weights under the complexities of one type": (
        """
        EI | Files | Low | Average | High
        Add bus | Bus | | 4
        Sell bus | Sale | 3
        Total | | 3 | 4
        """,
        "EI Add bus, EI Sell bus",
        7,
    ),
    "complexities as marks": ("Name | ILF | EI\nBus | H\nAdd bus | | L", "ILF Bus, EI Add bus", 18),
    "numbered columns, a row that is left out and figures below the total": (
        """
        序号 | 名称 | 类别 | UFP | 修改类型
        1 | 2 | 3 | 4 | 5
         | 功能的名称 | 五类之一 | 由类别得出
        1 | 车辆信息 | ILF | 10 | 0.8
        2 | 登录 | 不计数 | 0
        合计 | | | 10
         | 生产率 | | 7
        """,
        "ILF 车辆信息",
        10,
    ),
    "no header": ("Bus | ILF\nAdd bus | EI", "ILF Bus, EI Add bus", 11),
    "two lines of header, hints and a footer": (
        """
        车队管理系统功能点计数表
        序号 | 功能模块 | | 功能点 | 计数 | | 调整
         | 一级 | 二级 | | 类别 | UFP | 重用程度 | 修改类型 | US
         | 必填 | 选填 | 必填 | 下拉选择 | 自动计算 | 高/中/低 | 下拉选择 | 自动计算
        1 | 车辆 | 档案 | 车辆信息 | ILF | 10 | 低 | 新增 | 10
        2 | | | 费用合计 | EO | 5 | 低 | 新增 | 5
         | 车辆小计 | | | | 15 | | | 15
        3 | | | | | 0 | 低 | 新增 | 0
        合计 | | | | | 15 | | | 15
         | | | 编制人 | 某某
         | | | 内部逻辑文件 | ILF | 10
        注：ILF为内部逻辑文件
        """,
        "ILF 车辆信息, EO 费用合计",
        15,
    ),
    "the deepest module as the name": (
        """
        序号 | 一级功能 | 二级功能 | 三级功能 | 功能类型 | 未调整功能点数
        1 | 车辆 | 档案 | 车辆信息 | 内部逻辑文件（ILF） | 10
        2 | | | 登记车辆 | 外部输入EI | 4
        3 | | 查询车辆 | | EQ | 4
        """,
        "ILF 车辆信息, EI 登记车辆, EQ 查询车辆",
        18,
    ),
    "module rows and a name with two titles": (
        """
        编号 | 功能名称/需求 | 类别 | UFP
        一、车辆管理 | | | 14
        1 | 车辆信息 | ILF | 10
        2 | 登记车辆 | EI | 4
        """,
        "ILF 车辆信息, EI 登记车辆",
        14,
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_read_without_a_warning(save, layout):
    text, functions, points = LAYOUTS[layout]
    rules = CHINESE if re.search("[一-鿿]", text) else IFPUG
    sheet = read_count_sheet(save(text))
    assert (listed(sheet), size(sheet, rules)) == (functions, points)
    assert (sheet.warnings, sheet.differences(rules)) == ((), [])


@pytest.mark.parametrize(
    ("text", "points"),
    [
        (
            """
            Hire a bus | RET | DET | FTR | Complexity | Count
            External Inputs | | 4 | 1 | Low | 2
            Internal Logical Files | 1 | 6 | | Low | 1
            Return a bus | RET | DET | FTR | Complexity | Count
            External Outputs | | 2 | 1 | Low | 1
            """,
            17,
        ),
        ("Component | Low | Average | High\nInputs | 2 | 1 | 0\nILFs | 0 | 0 | 1", 25),
        ("Type | Simple | Average | Complex | Total\nEI | 2 x 3 | __ x 4 | 1 x 6 = 6 | 12", 12),
        ("Type | Complexity | Count\nILF | Low | 2\n | High | 1\nEI | Low | 0\n | High | 1", 35),
        ("Parameter | Count | Simple | Average | Complex | Total\nInputs | 2 | 3 | 4 | 6 | 8", 8),
        ("Module | ILF | EI | EQ\nFleet | 1 | 3 | 2\nStaff | 2 | | 1\nTotal | 3 | 3 | 3", 45),
    ],
)
def test_numbers_of_functions_are_counted_and_called_that(save, text, points):
    sheet = read_count_sheet(save(text))
    assert (size(sheet), sheet.has_names) == (points, False)
    assert ["does not name them" in warning for warning in sheet.warnings] == [True]


WEIGHTS = "Type | Low | Average | High\nILF | 7 | 10 | 15\nEI | 3 | 4 | 6"


def test_a_table_of_weights_is_no_count(save):
    with pytest.raises(InputError, match="No list"):
        read_count_sheet(save(WEIGHTS))


def test_a_sheet_for_each_type_among_covers_and_summaries(save):
    path = save(
        Cover="Project | Depot\nTotal UFP | 12",
        Weights=WEIGHTS,
        Legend="类别 | 名称 | 权重\nILF | 内部逻辑文件 | 10\nEI | 外部输入 | 4",
        Summary="Type | Count | FP\nILF | 1 | 7\nEI | 1 | 3",
        ILF="Name | DET | RET\nBus | 4 | 1",
        外部输入="Name | DET | FTR\nAdd bus | 4 | 1",
    )
    sheet = read_count_sheet(path)
    assert (listed(sheet), sheet.warnings) == ("ILF Bus, EI Add bus", ())
    assert read_count_sheet(path, sheets=["ILF", "外部输入"]).stated == sheet.stated
    assert sheet.differences(IFPUG) == [
        "The sheet states a total of 12 (Cover: Row 2), but its functions come to 10 "
        "by ifpug-4.3.1@1."
    ]


@pytest.mark.parametrize(
    ("text", "functions", "warning"),
    [
        (
            "Type | Name\nILF | Bus\n | Depot\nEI | Add bus",
            "ILF Bus, ILF Depot, EI Add bus",
            "the one above them: Row 3",
        ),
        (
            "Name | Type\nExample: Customer | ILF\nBus | ILF",
            "ILF Bus",
            "Row 2 looks like an example",
        ),
        ("Name | Type | FP\nBuses | ILF | 7\n | EI | 4", "ILF Buses, EI Buses EI", "no name"),
        ("Name | Type | Level\nBus | ILF | High", "ILF Bus", "complexity or reuse"),
        ("Name | Type | Times\nAdd bus | EI | 3", "EI Add bus", "not read: Times"),
        (
            "Name | Type\nBus | ILF\nProcess | DET | FTR\nAdd bus | 3 | 1",
            "ILF Bus",
            "table at row 3",
        ),
    ],
)
def test_a_guess_is_told(save, text, functions, warning):
    sheet = read_count_sheet(save(text))
    assert listed(sheet) == functions
    assert [warning in each for each in sheet.warnings] == [True]


@pytest.mark.parametrize("cells", ["about 25 | 1", "#Error | 1", "4 | NaN", "4 | 2 or 3"])
def test_a_broken_number_is_not_taken_for_a_name(save, cells):
    with pytest.raises(InputError, match="Write one of: 0, 1, 2"):
        read_count_sheet(save(f"Name | Type | DET | RET | Complexity\nBus | ILF | {cells} | Low"))


def test_a_forgotten_type_is_not_taken_from_above(save):
    with pytest.raises(InputError, match="Row 4: “Add bus” has no type"):
        read_count_sheet(save("Type | Name | DET\nILF | Bus | 3\nILF | Depot | 3\n | Add bus | 3"))


def test_a_function_below_the_total_counts_and_the_total_differs(save):
    sheet = read_count_sheet(save("Name | Type | FP\nBus | ILF | 7\nTotal | | 7\nTram | ILF | 7"))
    assert "total of 7 (Row 3), but its functions come to 14" in sheet.differences(IFPUG)[0]


def test_a_sheets_own_reuse_factors_hold_and_are_written_back(save, tmp_path):
    path = save(
        """
        计数项名称 | 类别 | UFP | 复用度调整系数 | 调整后功能点
        车辆信息 | ILF | 10 | 0.33 | 3.3
        登记车辆 | EI | 4 | 50% | 2
        合计 | | 14 | | 6
        """
    )
    sheet = read_count_sheet(path)
    count = Count(CHINESE, sheet.functions)
    assert total(count).after_reuse == Fraction("5.3")
    assert "states 6 after reuse" in sheet.differences(CHINESE)[0]
    with path.open("wb") as file:
        write_workbook(count, file)
    assert total(Count(CHINESE, read_count_sheet(path).functions)).after_reuse == Fraction("5.3")


def test_nul_is_replaced(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Type,Remarks\nBus\0es,ILF," + "kept for years " * 20)
    assert listed(read_count_sheet(tmp_path / "a.csv")) == "ILF Bus\ufffdes"


def test_a_person_chooses_the_header_and_the_columns(save):
    path = save("Name | Type | FP\nOld | EIF\nWhat | Why | Sort | Times\nAdd bus | law | EI | 2")
    sheet = read_count_sheet(path, header_row=3, columns={"name": "A", "quantity": "times"})
    assert listed(sheet) == "EI Add bus 1, EI Add bus 2"
    assert [column.role for column in sheet.how.columns] == ["name", "", "kind", "quantity"]
    with pytest.raises(InputError, match="no column “Title”"):
        read_count_sheet(path, header_row=3, columns={"name": "Title"})


def test_a_preview_has_every_error_and_the_rows_that_are_right(save):
    sheet = preview_count_sheet(save("Name | Type\nA | IFL\nBus | ILF\nB | IE"), SheetOptions())
    assert listed(sheet) == "ILF Bus"
    assert [error[:5] for error in sheet.errors] == ["Row 2", "Row 4"]


def test_a_quantity_cannot_pass_the_limit(save):
    with pytest.raises(InputError, match="at most 50,000"):
        read_count_sheet(save("Name | Type | Count\nBus | ILF | 999999"))


@pytest.mark.parametrize(
    ("name", "rules"), [("Berth", "nesma-estimated@1"), ("泊位", "cn-estimated@1")]
)
def test_a_sheet_with_no_weights_is_likely_by_the_usual_rules_of_its_language(
    tmp_path, name, rules
):
    path = tmp_path / "list.csv"
    path.write_text(f"Name,Type\n{name},ILF\n", encoding="utf-8")
    assert read_count_sheet(path).likely_rules() == rules
