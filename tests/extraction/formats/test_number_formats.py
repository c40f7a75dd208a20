import openpyxl
import pytest

from extraction.formats import ReadOptions
from extraction.formats.source import Source
from extraction.formats.tables.sheets import sheets_of


def shown(save, header, number, format):
    book = openpyxl.Workbook()
    book.active.title = "Cover"
    sheet = book.create_sheet("List")
    sheet["B3"] = "Description"
    sheet["C3"] = header
    sheet["B4"] = "Save the order."
    sheet["C4"] = number
    sheet["C4"].number_format = format
    sheets, _options = sheets_of(Source.at(save("a.xlsx", book)), ReadOptions())
    rows = list(sheets[1].rows)
    return rows[-1].cells[2]


@pytest.mark.parametrize(
    ("number", "format", "expected"),
    [
        (1, '"REQ-"000', "REQ-001"),
        (1234, r"\R\E\Q\-000", "REQ-1234"),
        (7, '"需求"General', "需求7"),
        (12, "0000", "0012"),
        (203, '"FR-"00-00', "FR-02-03"),
        (1.1, "0.00", "1.10"),
        (2, "0.0_ ", "2.0"),
        (1.125, "0.00", "1.125"),
        (0.5, "0%", "0.5"),
        (3, '0"个"', "3"),
        (1200, '"¥"#,##0.00', "1200"),
        ("A-1", '"REQ-"000', "A-1"),
    ],
)
def test_an_id_is_read_as_it_is_shown(save, number, format, expected):
    assert shown(save, "ID", number, format) == expected


def test_fixed_decimals_outside_an_id_column_stay_a_number(save):
    assert shown(save, "DET", 4, "0.00") == "4"
    assert shown(save, "Parent", 4, '"REQ-"000') == "REQ-004"
