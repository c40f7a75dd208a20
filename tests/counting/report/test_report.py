import io
import json
import zipfile
from dataclasses import replace
from fractions import Fraction

import docx
import openpyxl
import pytest

from counting.cost import CostParameters
from counting.counts import Count
from counting.functions import Kind
from counting.report.blocks import ReportTable, cell_lines
from counting.report.content import Report
from counting.report.outline import chapters
from counting.report.record import CountRecord, MergedItem
from counting.report.word import write_report
from counting.report.workbook import write_report_workbook
from counting.rulesets import RULE_SETS
from counting.sheets import read_count_sheet
from counting.stored import from_json, to_json
from counting.vaf import Vaf
from tests.counting.report.sample import RECORD, report

BY_THE_POINT = CostParameters(
    point_price=Fraction(500), other_costs=Fraction(90), profile="Frame", currency="EUR"
)


def table(report, id):
    """Gives each row's cells as text."""
    blocks = [block for chapter in chapters(report) for block in chapter.blocks]
    (found,) = [block for block in blocks if isinstance(block, ReportTable) and block.id == id]
    return [[text_of(cell) for cell in row.cells] for row in found.rows]


def text_of(cell):
    return " / ".join(line.text for line in cell_lines(cell))


def word_file(report):
    stream = io.BytesIO()
    write_report(report, stream)
    return stream


def all_text(report):
    return "\n".join(docx.Document(word_file(report)).element.xpath("//w:t/text()"))


def test_a_row_is_not_said_to_be_counted_under_a_function_that_is_not():
    record = replace(RECORD, merges=(MergedItem("Banner", Kind.ILF, into="Flag"),))
    reason = table(replace(report(), record=record), "rejections")[-1][3]
    assert reason == "The same function / Merged into “Flag”, which is not counted"


def test_a_function_has_its_description_reason_elements_and_source():
    assert table(report(), "functions")[1] == [
        "1",
        "Berth / A place where a boat moors.",
        "ILF",
        "10",
        "10",
        "Business data that is maintained here, by: Book berth."
        " / DET (3): number, length, depth / RET (2): Berth, Socket",
        "FR-2 · 3.1 Berths · page 7 / “A skipper books a berth.”",
    ]


def test_the_word_file_holds_all_that_was_recorded():
    text = all_text(report())
    expected = [
        *["Port trust", "analyst-1", "Signature or seal", "To check a bid.", "Coastguard"],
        *["harbour.pdf", "5 Training", "A list of countries.", "What does “manage” cover?"],
        *["Agreed on site.", "FTR: Berth", "Find <berth> ", "Counted under “Berth”"],
    ]
    assert [each for each in expected if each not in text] == []


def test_the_chart_has_each_modules_points():
    with zipfile.ZipFile(word_file(report())) as archive:
        data = io.BytesIO(archive.read("word/embeddings/chart1.xlsx"))
    rows = list(openpyxl.load_workbook(data).active.values)
    assert rows[:2] == [(None, "ILF", "EIF", "EI", "EO", "EQ"), ("Berths", 10, 0, 4, 0, 0)]
    assert sum(sum(row[1:]) for row in rows[1:]) == 30


def test_a_detailed_count_says_which_rows_are_estimated():
    detailed = report("ifpug-4.3.1")
    assert detailed.standard.endswith("4.3.1, with 4 of 5 functions estimated")
    marked = [row[0] for row in table(detailed, "functions") if "Estimated" in row[2]]
    assert marked == ["2", "3", "4", "5"]


def test_the_cost_is_worked_step_by_step():
    assert [row[2:] for row in table(report(), "steps")] == [
        ["10 + 7 + 4 + 5 + 4", "30 FP"],
        ["The sum of US in Appendix A", "26.33 FP"],
        ["26.333333 × 1.39", "36.6 FP"],
        ["1 + 0.025 × (0 + 0 + 0 + 0)", "1"],
        ["1 × 1 × 1 × 1 × 1 × 1", "1"],
        ["36.603333 × 6.72 × 1", "245.97"],
        ["245.9744 ÷ 174", "1.413646"],
        ["245.9744 ÷ 174 × 32,198", "CNY 45,516.57"],
        ["45,516.57 + 0.00", "CNY 45,516.57"],
    ]


def test_a_price_for_each_point_applies_to_the_adjusted_size():
    priced = report("ifpug-4.3.1", BY_THE_POINT, vaf=Vaf((3,) * 14))
    assert [row[2:] for row in table(priced, "steps")[1:]] == [
        ["25 × 1.07", "26.75 FP"],
        ["26.75 × 500", "EUR 13,375.00"],
        ["13,375.00 + 90.00", "EUR 13,465.00"],
    ]


def test_a_count_with_no_prices_speaks_of_no_money():
    text = all_text(report(cost=None)).lower()
    assert [word for word in ("cost", "cny", "worth", "price") if word in text] == []


def test_an_empty_draft_still_has_a_report():
    assert "Nobody has signed it" in all_text(Report(Count("sfp", ())))


def test_a_record_is_stored_whole():
    assert from_json(CountRecord, json.loads(json.dumps(to_json(RECORD)))) == RECORD


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_workbook_has_modules_descriptions_and_places_and_reads_back(tmp_path, rules):
    ours = report(rules, vaf=Vaf((3,) * 14) if RULE_SETS[rules].takes_vaf else None)
    with (tmp_path / "count.xlsx").open("wb") as stream:
        write_report_workbook(ours, stream)
    sheet = read_count_sheet(tmp_path / "count.xlsx")
    berth = replace(sheet.functions[0], place="", claimed=None)
    assert berth == replace(ours.count.functions[0], reference="FR-2 · 3.1 Berths · page 7")
    assert (len(sheet.functions), sheet.warnings, sheet.differences(rules)) == (5, (), [])
