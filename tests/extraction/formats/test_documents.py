import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

SPECIFICATION = """\
# Clinic
## Contents
- [Features](#features)
## 1 Introduction
This document shall be read by everyone.
## 2 Features
### 2.1 Appointments
The following apply.

- **FR-1**: Patients can book an appointment.
  - Choose a doctor
- ~~FR-9: Patients can fax.~~

| ID | Requirement | Priority |
|---|---|---|
| FR-2 | Doctors can write `notes`. | High |

### 2.2 FR-3 Reminders
Priority: Low

Description: The system sends a reminder.

Main flow:
1. Find tomorrow's appointments.
### 2.3 Billing
Invoices are created after each
visit.
## Revision history
- 1.0: first draft
"""


def add_table(document, rows):
    table = document.add_table(len(rows), len(rows[0]))
    for row, texts in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    return table


def test_requirements_in_every_style_come_out_with_their_ids(read):
    records = read("a.md", SPECIFICATION).records
    assert [(record.id, record.text, record.columns, record.place) for record in records] == [
        ("", "This document shall be read by everyone.", {}, "line 5"),
        ("", "The following apply.", {}, "line 8"),
        ("FR-1", "Patients can book an appointment.\nChoose a doctor", {}, "line 10"),
        ("FR-2", "Doctors can write notes.", {"Priority": "High"}, "line 16"),
        (
            "FR-3",
            "The system sends a reminder.\nMain flow:\n1. Find tomorrow's appointments.",
            {"Title": "Reminders", "Priority": "Low"},
            "line 18",
        ),
        ("", "Invoices are created after each visit.", {}, "line 26"),
    ]
    assert records[2].module == "2 Features > 2.1 Appointments"


def test_sections_can_be_included_and_excluded(read):
    result = read("a.md", SPECIFICATION)
    left_out = [section.key for section in result.reading.choices.sections if not section.included]
    assert left_out == ["/", "Contents", "Revision history"]
    assert result.warnings[0].startswith("Sections left out: 3")
    assert read(
        "a.md", SPECIFICATION, include=("Revision history",), exclude=("appointments",)
    ).ids == ["", "FR-3", "", ""]
    assert len(read("a.md", SPECIFICATION, include=("*",)).records) == 9
    assert "no section “Nope”" in read("a.md", SPECIFICATION, exclude=("Nope",)).warnings[0]


def test_a_word_document_with_typed_headings(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "内部资料"
    document.add_paragraph("仓储系统需求规格说明书")
    add_table(document, [["版本号", "修改日期", "修改内容"], ["V1.0", "2024-01-01", "初稿"]])
    for text in [
        "目 录",
        "一、项目背景 1",
        "二、功能需求 2",
        "一、项目背景",
        "目前使用手工台账。",
        "二、功能需求",
        "（一）入库",
        "1、登记入库单",
        "2、审核入库单",
        "（二）出库",
        "系统应记录：",
    ]:
        document.add_paragraph(text)
    document.add_paragraph("领用人", style="List Bullet")
    add_table(document, [["序号", "功能名称", "功能说明"], ["1", "出库查询", "按日期查询出库记录"]])
    result = read("a.docx", document)
    assert result.texts == [
        "目前使用手工台账。",
        "登记入库单",
        "审核入库单",
        "系统应记录：\n领用人",
        "出库查询\n按日期查询出库记录",
    ]
    assert result.records[1].module == "二、功能需求 > （一）入库"


def test_use_cases_in_tables(read):
    document = docx.Document()
    add_table(
        document,
        [
            ["Use Case ID:", "UC-1"],
            ["Actors", "Member"],
            ["Description", "Borrow a book."],
            ["Normal Flow", "Scan it."],
        ],
    )
    table = add_table(
        document, [["用例编号", "UC002", "用例名称", "还书"], ["用例描述", "读者归还图书", "", ""]]
    )
    table.cell(1, 1).merge(table.cell(1, 3))
    result = read("a.docx", document)
    assert (result.ids, result.texts) == (
        ["UC-1", "UC002"],
        ["Borrow a book.\nNormal Flow: Scan it.", "还书\n读者归还图书"],
    )


def test_tracked_changes_are_accepted_and_automatic_ids_are_counted(read):
    document = docx.Document()
    numbering = document.part.numbering_part.element
    level = (
        '<w:lvl w:ilvl="0"><w:start w:val="9"/><w:numFmt w:val="decimalZero"/>'
        '<w:lvlText w:val="REQ-%1"/></w:lvl>'
    )
    numbering.insert(
        0, parse_xml(f'<w:abstractNum {nsdecls("w")} w:abstractNumId="90">{level}</w:abstractNum>')
    )
    numbering.append(
        parse_xml(f'<w:num {nsdecls("w")} w:numId="90"><w:abstractNumId w:val="90"/></w:num>')
    )
    paragraph = (
        f'<w:p {nsdecls("w")}><w:pPr><w:numPr><w:numId w:val="90"/></w:numPr></w:pPr>'
        "<w:r><w:t>Save the </w:t></w:r>"
        "<w:del><w:r><w:delText>bill.</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>order.</w:t></w:r></w:ins></w:p>"
    )
    for _ in range(2):
        document.element.body.insert(0, parse_xml(paragraph))
    result = read("a.docx", document)
    assert (result.ids, result.texts) == (["REQ-09", "REQ-10"], ["Save the order."] * 2)


def test_plain_paragraphs_are_all_kept(read):
    texts = [
        "Users export invoices",
        "Status: the user can change the order status.",
        "MP3 files can be attached.",
    ]
    document = docx.Document()
    for text in texts:
        document.add_paragraph(text)
    assert read("a.docx", document).texts == texts


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "Save it\r\n\r\n  2. floor is shown \r\nUTF-8 is used:",
            [("", "Save it"), ("", "2. floor is shown"), ("", "UTF-8 is used:")],
        ),
        ("1. Save the order\n2. Print it\n", [("", "Save the order"), ("", "Print it")]),
        (
            "R-1: Save the order.\n[R-2] Print it.\nFR3\t查询订单",
            [("R-1", "Save the order."), ("R-2", "Print it."), ("FR3", "查询订单")],
        ),
        (
            "一、用户\n1、新增用户\n2、删除用户\n二、订单\n1、查询订单",
            [("", "新增用户"), ("", "删除用户"), ("", "查询订单")],
        ),
        (
            "ID: A-1\nOwner: Sales\nSave the order.\n\nID: A-2\nPrint it.",
            [("A-1", "Save the order."), ("A-2", "Print it.")],
        ),
        (
            "1. Introduction\nAbout us.\n2. Requirements\n"
            "2.1 The system shall issue a ticket to each vehicle that enters by\n  the gate.",
            [
                ("", "About us."),
                ("2.1", "The system shall issue a ticket to each vehicle that enters by the gate."),
            ],
        ),
    ],
)
def test_plain_text(read, content, expected):
    assert [(record.id, record.text) for record in read("a.txt", content).records] == expected


def test_a_text_box_that_states_something_is_read_once_and_a_diagrams_label_never(read):
    document = docx.Document()
    paragraph = document.add_paragraph("The system shall store each order.")
    for words in ("The system shall print each invoice.", "Order service"):
        box = f"<w:txbxContent><w:p><w:r><w:t>{words}</w:t></w:r></w:p></w:txbxContent>"
        choices = (
            f"<mc:Choice><w:drawing>{box}</w:drawing></mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        )
        spaces = (
            f'{nsdecls("w")} xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
        )
        paragraph._p.append(
            parse_xml(f"<w:r {spaces}><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>")
        )
    assert read("a.docx", document).texts == [
        paragraph.text,
        "The system shall print each invoice.",
    ]
