import openpyxl
import pytest

from counting.counts import Count, total
from counting.functions import Change, Complexity, Kind, Reuse
from counting.sheets import read_count_sheet
from extraction.messages import InputError

CHINESE = [
    ["规模估算方法", None, "预估功能点"],
    [],
    [
        "编号",
        "子系统",
        "一级模块",
        "二级模块",
        "功能项描述",
        "功能点名称",
        "功能点类型",
        "UFP",
        "复用程度",
        "修改类型",
    ],
    ["=ROW()-3", "车队", "车辆", "档案", "保存车辆", "车辆", "ILF", "=1+1", "高", "修改"],
    ["=ROW()-3", None, None, None, None, "新增车辆", "外部输入", None, None, None],
    ["小计", None, None, None, None, None, None, 14],
    ["=ROW()-3", None, "司机", None, None, "司机", "ｅｉｆ ", None, "中", "删除"],
    ["=ROW()-3", None, None, None, None, None, None, 0, "低", "新增"],
    ["合 计", None, None, None, None, None, None, "=SUM(H4:H8)"],
    [None, None, None, None, None, "编制人", "某某"],
]
IFPUG = (
    "Function name,Type,Change,DET,RET/FTR,Complexity,FP\n"
    "Buses,ILF,added,25,2,,10\nAdd bus,EI,changed,,,,4.0\n"
)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path / "count.xlsx")
    return path / "count.xlsx"


def read(path, text, encoding="utf-8"):
    (path / "count.csv").write_bytes(text.encode(encoding))
    return read_count_sheet(path / "count.csv")


def test_the_chinese_workbook(tmp_path):
    sheet = read_count_sheet(
        workbook(tmp_path, 项目特征=[["应用类型", "业务处理"]], 规模估算=CHINESE)
    )
    assert (sheet.rules, sheet.warnings) == ("nesma-indicative@1", ())
    assert [(f.name, f.kind, f.reuse, f.change, f.modules, f.place) for f in sheet.functions] == [
        ("车辆", Kind.ILF, Reuse.HIGH, Change.CHANGED, ("车队", "车辆", "档案"), "Row 4"),
        ("新增车辆", Kind.EI, Reuse.LOW, Change.ADDED, ("车队", "车辆", "档案"), "Row 5"),
        ("司机", Kind.EIF, Reuse.MEDIUM, Change.DELETED, ("车队", "司机"), "Row 7"),
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (IFPUG, "utf-8"),
        (IFPUG.replace(",", ";").replace("4.0", "4,0").upper(), "utf-8-sig"),
        (IFPUG.replace(",", "\t").replace("\n", "\r\n\r\n"), "utf-16"),
        ("Depot count, second draft\n\n" + IFPUG + "Total,,,,,,14\n", "utf-8"),
        (IFPUG.replace("Add bus", IFPUG.splitlines()[0] + "\nAdd bus"), "utf-8"),
        (
            "功能名称,类型,变更类型,DET,RET,FTR\n公交车辆,内部逻辑文件,新增,25,2,\n新增车辆,EI(外部输入),修改,-,,\n",
            "gbk",
        ),
        (
            "功能名称 Function name,Type (类型),Change type,DETs,FTR / RET\n"
            "Buses,ILF,new,25.0,2\nAdd bus,EI,CHG",
            "utf-8",
        ),
    ],
)
def test_the_ifpug_sheet_however_it_was_saved(tmp_path, text, encoding):
    totals = total(Count("ifpug-4.3.1", read(tmp_path, text, encoding).functions))
    assert (
        totals.by_change[Change.ADDED],
        totals.by_change[Change.CHANGED],
        totals.unadjusted,
    ) == (10, 4, 14)


def test_sizes_before_a_change_and_a_stated_complexity(tmp_path):
    text = (
        "Name,Type,DET (before),DET (after),RET/FTR before,RET/FTR,Complexity\n"
        "A,EI,6,8,2,3,\nB,ILF,,,,,High"
    )
    first, second = read(tmp_path, text).functions
    assert (first.dets_before, first.dets, first.refs_before, first.refs) == (6, 8, 2, 3)
    assert second.complexity is Complexity.HIGH


def test_of_two_type_columns_the_one_with_types_is_read(tmp_path):
    assert read(tmp_path, "名称,类别,功能点类型\n车辆,数据功能,ILF").functions[0].kind is Kind.ILF


def test_rows_that_are_not_counted_are_reported(tmp_path):
    sheet = read(tmp_path, "Name,Type\nFleet,\nBuses,ILF\nTotal,\nTrams,ILF\n")
    assert [function.name for function in sheet.functions] == ["Buses", "Trams"]
    assert [warning[:5] for warning in sheet.warnings] == ["Row 2"]


def test_several_lists_need_a_choice(tmp_path):
    path = workbook(tmp_path, Old=CHINESE, New=CHINESE[:4])
    with pytest.raises(InputError, match="Old, New"):
        read_count_sheet(path)
    assert len(read_count_sheet(path, sheets=["New"]).functions) == 1
    assert read_count_sheet(path, sheets=["New", "Old"]).functions[-1].place == "New: Row 4"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,text\n1,Users log in", "No list of functions"),
        ("Name,Type\n", "no functions"),
        ("Name,Type\nOrder total,IFL", "Row 2 has “IFL”"),
        ("Name,Type,DET\nBuses,,4", "Row 2: “Buses” has no type"),
        ("Name,Type\n,ILF", "no function name"),
        ("Name,Type,DET\nBuses,ILF,-3", "“-3” under “DET"),
        ("Name,Type,DET\nBuses,ILF,2.5", "“2.5” under “DET"),
        ("Name,Type,Change\nBuses,ILF,maybe", "added, 新增"),
    ],
)
def test_bad_sheets_are_refused_with_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)
