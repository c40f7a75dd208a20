"""A document is kept whole, with its structure, and only junk is out of scope."""

import docx
import pytest

from extraction.formats import (
    Part,
    PassageKind,
    Place,
    ReadOptions,
    markdown_passages,
    read_passages,
    read_records,
)
from extraction.messages import InputError
from extraction.records import MAX_TEXT_LENGTH


def word_document(*lines):
    """A line in stars is bold, one after "#" has a heading style, and a list is a table."""
    document = docx.Document()
    for line in lines:
        if isinstance(line, list):
            table = document.add_table(len(line), len(line[0]))
            for row, texts in zip(table.rows, line, strict=True):
                for cell, text in zip(row.cells, texts, strict=True):
                    cell.text = text
        elif line.startswith("#"):
            document.add_heading(line.lstrip("# "), line.count("#"))
        else:
            document.add_paragraph().add_run(line.strip("*")).bold = line.startswith("*")
    return document


@pytest.fixture
def word(save):
    return lambda *lines: list(read_passages(save("a.docx", word_document(*lines))))


def of_kind(passages, kind):
    return [passage for passage in passages if passage.kind is kind]


def written(passages):
    """The module and text of what `dex convert` writes."""
    records = [passage.record for passage in passages if passage.in_scope and passage.record]
    return [(record.module, record.text) for record in records]


def texts(passages):
    return [text for _module, text in written(passages)]


def test_passages_come_in_order_with_their_places(save):
    path = save("a.md", "# 1 Loans\n\n## 1.1 Renewals\n\nA reader renews a loan.\n\n图1 续借\n")
    passages = list(read_passages(path))
    assert [(each.kind, each.text, each.level, each.in_scope) for each in passages] == [
        ("heading", "1 Loans", 1, True),
        ("heading", "1.1 Renewals", 2, True),
        ("paragraph", "A reader renews a loan.", 0, True),
        ("paragraph", "图1 续借", 0, False),
    ]
    assert passages[2].place == Place(section="1.1", line=5)
    assert passages[2].headings == ("1 Loans", "1.1 Renewals")
    assert passages[3].record.text == "图1 续借"
    assert list(read_records(path)) == [passages[2].record]


def test_a_format_with_only_rows_gives_a_passage_for_each(save):
    path = save("a.jsonl", '{"text": "Save it", "module": "Sales > Orders"}\n')
    (passage,) = read_passages(path)
    assert (passage.text, passage.headings) == ("Save it", ("Sales", "Orders"))
    assert passage.record.text == "Save it"


def test_reading_passages_stops_at_an_error(save):
    with pytest.raises(InputError, match="line 3"):
        list(read_passages(save("a.csv", "id,text\n1,Save it\n2,Save it, then print\n")))


@pytest.mark.parametrize(
    ("lines", "module"),
    [
        (
            [
                "第二章 采购需求",
                "一、功能",
                "（一）渔船",
                "1、登记",
                "登记渔船。",
                "2、年检",
                "HERE",
            ],
            "第二章 采购需求 > 一、功能 > （一）渔船 > 2、年检",
        ),
        (["1 Scope", "Boats.", "2 Functions", "2.1 Berths", "HERE"], "2 Functions > 2.1 Berths"),
        (["2.1 Diagram", "2.2 Uses", "2.2.1 Moor", "HERE"], "2.2 Uses > 2.2.1 Moor"),
        (["Background:", "Boats queue.", "Berth Booking:", "HERE"], "Berth Booking"),
        (["*1. Aims*", "Few.", "*2. Parts*", "*Fees*", "Low.", "*3. Berths*", "HERE"], "3. Berths"),
        (["3.1 Uses", "1. Moor:", "Tie up.", "2. Leave:", "HERE"], "3.1 Uses > 2. Leave"),
        (["# 一、背景", "很忙。", "二、功能", "HERE"], "二、功能"),
        (["# 1 Aims", "Few.", "# 修订记录", "2021-03-01 初稿", "## 2.1 泊位", "HERE"], "2.1 泊位"),
        (["一、泊位", "★1.预订", "选择泊位。", "▲2.续租", "HERE"], "一、泊位 > 2. ▲续租"),
        (["一、分为两版。", "1、HERE", "二、卖家版", "1、登录。"], "一、分为两版。"),
        (["# References", "[1] Harbour law", "*Berths*", "HERE"], "Berths"),
        (["1、渔船", "（1）登记", "登记渔船。", "（2）注销", "HERE"], "1、渔船 > （2）注销"),
    ],
)
def test_typed_headings(word, lines, module):
    sentence = "A skipper books a berth."
    passages = word(*(line.replace("HERE", sentence) for line in lines))
    assert (module, sentence) in written(passages)


def test_a_list_is_no_outline(word):
    passages = word("3.1 泊位", "1、新增泊位", "2、停用泊位", "3、导出泊位", "以上均需留痕。")
    assert [passage.kind for passage in passages] == ["heading", *["item"] * 3, "paragraph"]


def test_items_stand_under_their_parents(word):
    typed = word("1、泊位：按区管理。", "（1）新增", "（2）停用", "2、收费：按天计。")
    nested = markdown_passages("- 泊位：按区管理。\n  - 新增\n  - 停用\n- 收费：按天计。")
    for passages in (typed, nested):
        assert [(each.level, each.headings) for each in passages] == [
            (1, ()),
            (2, ("泊位：按区管理。",)),
            (2, ("泊位：按区管理。",)),
            (1, ()),
        ]


def test_a_heading_with_nothing_under_it_is_written():
    passages = markdown_passages(
        "# 3 Functions\n## 3.1 Moor a boat\n## 3.2 Pay fees\nTBD\n## 3.3 Hardware\n(n/a)\n"
        "## 3.4 Class diagram\n## 3.5 Leave\n- Sketch: https://example.org/leave\n"
    )
    assert texts(passages) == ["3.1 Moor a boat", "3.2 Pay fees", "3.5 Leave"]
    assert len(of_kind(passages, PassageKind.HEADING)) == 6


def test_a_last_heading_with_an_id_is_a_requirement():
    (heading,) = markdown_passages("# FR-4 Leave a berth")
    assert (heading.record.id, heading.text) == ("FR-4", "FR-4 Leave a berth")


FORMS = {
    "lines": lambda name: [
        f"用例名称：{name}", "参与者：船主", "基本流程：", "1、选择泊位", "2、提交",
        "后置条件：已保存",
    ],
    "brackets under a title": lambda name: [
        name, "【参与者】船主", "【基本流程】", "1、选择泊位", "2、提交", "【后置条件】已保存",
    ],
    "bold labels": lambda name: [
        f"*{name}*", "*参与者*", "船主", "*基本流程*", "1、选择泊位", "2、提交",
        "*后置条件*", "已保存",
    ],
    "headings": lambda name: [
        f"## {name}", "### 参与者", "船主", "### 基本流程", "1、选择泊位", "2、提交",
        "### 后置条件", "已保存",
    ],
    "numbered labels": lambda name: [
        f"## {name}", "（1）参与者", "船主", "（2）基本流程", "1、选择泊位", "2、提交",
        "（3）后置条件", "已保存",
    ],
    "a table in two pieces": lambda name: [
        [["用例名", name, "参与者", "船主"], ["基本流程", "1、选择泊位\n2、提交", "", ""]],
        "续表：",
        [["后置条件", "已保存"], ["优先级", ""]],
    ],
}  # fmt: skip


@pytest.mark.parametrize("layout", FORMS)
def test_a_use_case_is_one_form_however_it_is_typed(word, layout):
    passages = word("# 3 功能", *FORMS[layout]("预订泊位"), *FORMS[layout]("续租泊位"))
    forms = of_kind(passages, PassageKind.FORM)
    assert [form.name for form in forms] == ["预订泊位", "续租泊位"]
    assert len(written(passages)) == 2
    for form in forms:
        assert Part("基本流程", "1、选择泊位\n2、提交") in form.parts
        assert form.text.endswith("基本流程：\n1、选择泊位\n2、提交\n后置条件：已保存")
        assert form.record.columns["参与者"] == "船主"
        assert form.name in form.record.module + form.text


def test_input_processing_and_output_as_numbered_sections(word):
    passages = word(
        "3.1 Book a berth", "3.1.1 Inputs", "Boat and dates.", "3.1.2 Processing", "It is saved.",
        "3.1.3 Outputs", "A receipt.", "3.2 Fees", "Fees are daily.",
    )  # fmt: skip
    assert written(passages) == [
        (
            "3.1 Book a berth",
            "Inputs: Boat and dates.\nProcessing: It is saved.\nOutputs: A receipt.",
        ),
        ("3.2 Fees", "Fees are daily."),
    ]


@pytest.mark.parametrize("title", [["UC02", "Book a berth"], ["UC02 Book a berth", ""]])
def test_the_first_row_of_a_form_may_be_its_title(word, title):
    (form,) = word([title, ["Actor", "Skipper"], ["Main flow", "Pick one."]])
    assert (form.record.id, form.name) == ("UC02", "Book a berth")
    assert form.text == "Book a berth\nMain flow: Pick one."


def test_only_bookkeeping_leaves_the_text_of_a_form(word):
    (form,) = word("ID: R-1", "Team: Quay", "Text: Book it.", "Success: A receipt is sent out")
    assert form.text == "Book it.\nSuccess: A receipt is sent out"
    assert form.record.columns == {"Team": "Quay"}


def test_fields_may_stand_side_by_side(word):
    (form,) = word("需求编号：GW-7\u3000\u3000优先级：高", "需求描述：船主预订泊位。")
    assert (form.record.id, form.text) == ("GW-7", "船主预订泊位。")
    assert form.record.columns == {"优先级": "高"}


def test_a_form_ends_with_its_last_field(word):
    passages = word("输入：船名", "输出：泊位号", "管理员每月导出台账。")
    assert texts(passages) == ["输入：船名\n输出：泊位号", "管理员每月导出台账。"]


def test_a_form_within_a_list_leaves_the_next_item_alone():
    passages = markdown_passages("- 查日志\n  - 输入：时间\n  - 输出：列表\n- 清理日志")
    assert texts(passages) == ["查日志\n输入：时间\n输出：列表", "清理日志"]


def test_features_that_are_called_as_fields_are_make_no_form():
    table = "|Name|Description|\n|-|-|\n|Search|finds|\n|Status|shows|\n|Input|types|"
    assert texts(markdown_passages(table)) == ["Search\nfinds", "Status\nshows", "Input\ntypes"]


def test_a_statement_with_an_id_has_its_name_in_the_module():
    table = "|ID|Feature|Description|\n|-|-|-|\n|FR-1|Booking|The system shall hold a berth.|"
    (row,) = markdown_passages(table)
    assert (row.name, written([row])) == (
        "Booking",
        [("Booking", "The system shall hold a berth.")],
    )


def test_a_story_on_three_lines_is_one_passage(word, save):
    lines = ["As a skipper", "I want a berth", "So that I can rest"]
    text_file = read_passages(save("a.txt", "\n".join(lines)))
    for passages in (word(*lines), markdown_passages("\n".join(lines)), text_file):
        assert texts(passages) == [" ".join(lines)]


def test_long_lines_without_full_stops_stay_apart_in_markdown():
    lines = [
        f"The harbour master can {verb} any berth of the outer basin" for verb in ("add", "shut")
    ]
    assert texts(markdown_passages("\n".join(lines))) == lines


def test_a_form_over_the_limit_is_split_and_loses_nothing():
    steps = [f"{number}. The clerk checks boat {number} of the fleet." for number in range(1, 900)]
    passages = markdown_passages("## UC-1 Check\nActor: Clerk\n\nMain flow:\n" + "\n".join(steps))
    forms = of_kind(passages, PassageKind.FORM)
    assert len(forms) > 1
    assert all(len(form.text) <= MAX_TEXT_LENGTH and form.name == "Check" for form in forms)
    assert all(any(step in form.text for form in forms) for step in steps)


def test_a_row_has_its_name_its_cells_and_its_parents(word):
    passages = word(
        [
            ["业务域", "功能点", "功能描述", "优先级"],
            ["一、港区", "", "", ""],
            ["泊位", "新增泊位", "录入长度", "高"],
            ["", "停用泊位", "", "低"],
            ["二、报表", "", "", ""],
        ]
    )
    assert written(passages) == [
        ("一、港区 > 泊位", "新增泊位\n录入长度"),
        ("一、港区 > 泊位", "停用泊位"),
        ("", "二、报表"),
    ]
    row = passages[1]
    assert (row.name, row.headings) == ("新增泊位", ("一、港区", "泊位"))
    assert row.parts[2:] == (Part("功能描述", "录入长度"), Part("优先级", "高"))
    assert row.place == Place(table=1, row=3)


def test_a_table_without_a_header_keeps_every_row(word):
    passages = word(
        "FR-1 The system shall list berths.",
        [["FR-2", "Book a berth"], ["FR-3", "Description"]],
        [["Moor", "Tie up"], ["Leave", "The skipper hands the berth back."]],
    )
    assert [(each.record.id, each.text) for each in passages if each.in_scope][1:] == [
        ("FR-2", "Book a berth"),
        ("FR-3", "Description"),
        ("", "Moor | Tie up"),
        ("", "Leave | The skipper hands the berth back."),
    ]


def test_a_table_in_html_has_its_merged_cells():
    passages = markdown_passages(
        "<table><tr><th>模块</th><th>功能描述</th></tr>"
        "<tr><td rowspan=2>泊位</td><td>新增</td></tr><tr><td>停用</td></tr></table>"
    )
    assert written(passages) == [("泊位", "新增"), ("泊位", "停用")]


@pytest.mark.parametrize(
    "markdown",
    [
        "## 泊位\n| 字段名 | 说明 |\n|-|-|\n| 名称 | 唯一 |\n| 状态 | 空闲 |\n| 备注 | |",
        "表4-1 泊位\n\n| 名称 | 类型 |\n|-|-|\n| 名称 | varchar |\n| 状态 | int |\n| 备注 | text |",
        "数据存储名称：泊位\n组成：名称+状态+备注",
        "泊位 = 名称 + 状态 + 备注",
        "## 泊位字段\n1. 名称：唯一\n2. 状态：空闲\n3. 备注：可空",
    ],
)
def test_fields_are_kept_with_the_name_of_their_data(markdown):
    passages = markdown_passages(f"# 3 功能\n船主预订泊位。\n# 4 数据字典\n{markdown}")
    (fields,) = of_kind(passages, PassageKind.FIELDS)
    assert (fields.name, [part.label for part in fields.parts]) == (
        "泊位",
        ["名称", "状态", "备注"],
    )
    assert texts(passages) == ["船主预订泊位。"]


def test_code_blocks_are_read_for_what_they_hold():
    passages = markdown_passages(
        "```\n7. Berth List\n\nAs a skipper,\nWhen I open the list\nThen I see free berths\n```\n"
        "```python\nprint(berths)\n```\n"
        "```\n港务\n├── 泊位\n│   └── 停用泊位\n└── 收费\n```\n"
        "```\nsrc/\n├── app.py\n└── web/\n```\n"
        "# 同步\n```\n┌────────┐\n│ 前端 │\n│ 1. 推送台账 │\n└────────┘\n```\n"
    )
    assert passages[0].name == "Berth List"
    assert written(passages) == [
        ("", "Berth List\nAs a skipper,\nWhen I open the list\nThen I see free berths"),
        ("", "港务"),
        ("港务", "泊位"),
        ("港务 > 泊位", "停用泊位"),
        ("港务", "收费"),
        ("同步", "推送台账"),
    ]
    assert sum(not passage.in_scope for passage in passages) == 3


def test_paperwork_is_kept_but_out_of_scope(word):
    passages = word(
        "港务系统需求规格说明书", "版本：V1.2", "2021年3月",
        [["版本号", "修改日期", "修改内容"], ["V1.0", "2021-03-01", "初稿"]],
        "目 录", "1 功能\t1", "2 参考资料\t2",
        "# 1 功能", "船主预订泊位。", "图1-1 预订页面", "用例图", "无",
        "## 1.1 预订流程图", "开始", "填写申请", "结束",
        "# 2 参考资料", "《港口法》",
        "甲方签字：________ 日期：________",
    )  # fmt: skip
    assert texts(passages) == ["船主预订泊位。"]
    assert sum(passage.record is not None and not passage.in_scope for passage in passages) == 16


@pytest.mark.parametrize(
    "lines",
    [
        ["# 3.1 合同", "## 3.1.1 变更记录", "按合同列出历次变更"],
        ["# 3.1 Staff", "## 3.1.1 References", "A manager requests a reference."],
        ["# 2 总体", "## 2.1 概述", "住户填写报修单。"],
        ["# Glossary", "A waiting list is kept for each berth."],
        ["# 1 Maps", "Table 3 shall be exported each night."],
        ["# 1 报表", "表3中的数据每月导出"],
        ["# 3 合同", "## 3.4 变更记录"],
        ["港务", "├── 泊位"],
        ["│ R1 │ 船主预订泊位 │ 高 │"],
        ["# 1 变更", [["序号", "变更内容", "提出时间"], ["1", "新增导出", "5月"]]],
        [[["Field", "Value"], ["ID", "FR-1"], ["Description", "Book a berth"]]],
        [[["字段", "说明"], ["船名", "文本"], ["操作", "编辑、删除"]]],
        ["# 1 图纸", "查看流程图"],
        ["港务系统需求说明书", "船主注册", "泊位预订"],
        ["# 1 规格", "最大并发用户\t200"],
        [[["编号", "版本", "日期", "需求"], ["R-1", "1.0", "2021-03-01", "预订泊位"]]],
    ],
)
def test_what_only_looks_like_paperwork_stays(word, lines):
    last = word(*lines)[-1]
    assert last.in_scope
    assert last.record is not None


def test_a_function_called_contents_makes_no_cover_of_what_is_above_it(word):
    lines = ["新建文档", "删除文档", "目录", "移动文档"]
    assert written(word(*lines)) == [("", "新建文档"), ("", "删除文档"), ("目录", "移动文档")]


def test_sentences_in_a_code_block_are_read_whatever_its_language():
    passages = markdown_passages(
        "```java\n船主预订泊位\n```\n```mermaid\n船主->>系统: 预订泊位\n```"
    )
    assert texts(passages) == ["船主预订泊位"]


def test_sentences_wrapped_by_enter_are_whole(word):
    chinese = [
        "泊位预订：船主在靠港之前可以选择任何一个空闲的泊位并且提交带有船名的预",
        "订单，由调度员审核。",
        "费用结算：系统在每天凌晨按照前一天各个泊位实际占用的时间计算应收的停泊",
        "费用并生成账单。",
    ]
    english = ["The harbour master will be able to check each", "booking before it is paid."]
    listed = ["add a berth", "close a berth", "That is all."]
    assert texts(word(*chinese, *english, *listed)) == [
        "".join(chinese[:2]),
        "".join(chinese[2:]),
        " ".join(english),
        *listed,
    ]


def test_a_text_file_with_forms_is_a_document(save):
    path = save("a.txt", "Use case: Moor\nTrigger: A boat comes\nUse case: Leave\nTrigger: It goes")
    assert [passage.name for passage in read_passages(path)] == ["Moor", "Leave"]


def test_options_that_were_stored_for_text_without_ids_still_hold(save):
    path = save("a.md", "# 1 Berths\nSome words.\n\nFR-1: Book a berth.\n")
    options = ReadOptions.from_json({"exclude": ["1 Berths [-]"], "include": ["1 Berths"]})
    assert [record.id for record in read_records(path, options)] == ["FR-1"]
