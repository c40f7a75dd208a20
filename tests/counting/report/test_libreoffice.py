"""Another program opens what we write, and its formulas come to our figures."""

import shutil
import subprocess
from dataclasses import replace
from fractions import Fraction
from itertools import cycle

import openpyxl
import pypdfium2
import pytest

from counting.checks import Reason
from counting.cost import CostParameters
from counting.functions import Kind
from counting.report.content import Report
from counting.report.record import Rejection
from counting.report.word import write_report
from counting.report.workbook import write_report_workbook
from counting.vaf import Vaf
from tests.counting.report.sample import RECORD, report
from tests.counting.sheets.test_writing import COUNTS

pytestmark = pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")

REPORTS = [
    # Only IFPUG's rules, which come first, need a function in every cell of the grids.
    Report(COUNTS[0]),
    *(Report(replace(count, functions=count.functions[:25])) for count in COUNTS[1:]),
    report(),
    report("ifpug-4.3.1", CostParameters(point_price=Fraction(500)), vaf=Vaf((3,) * 14)),
    report("sfp", None),
]
EDITED = 2


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    folder = tmp_path_factory.mktemp("office")

    def run(suffix, paths):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder]
        subprocess.run([*command, *paths], check=True, capture_output=True, timeout=180)
        return [folder / f"{path.stem}.{suffix}" for path in paths]

    return run


def workbook(report, path, language):
    with path.open("wb") as stream:
        write_report_workbook(report, stream, language=language)
    return path


def figures(path):
    """Gives the numbers on each sheet, by their cells."""
    found = {}
    for sheet in openpyxl.load_workbook(path, data_only=True):
        for row in sheet:
            for cell in row:
                if cell.data_type in "ne" and cell.value is not None:
                    found[sheet.title, cell.coordinate] = cell.value
    return found


def retyped(report):
    functions = list(report.count.functions)
    functions[EDITED] = replace(functions[EDITED], kind=Kind.EO)
    return replace(report, count=replace(report.count, functions=functions))


def test_libreoffice_works_out_our_totals(tmp_path, convert):
    """Each workbook loses its saved values and has a type edited, so formulas must answer."""
    edited = []
    expected = []
    for number, (each, language) in enumerate(zip(REPORTS, cycle(["en", "zh"]), strict=False)):
        path = workbook(each, tmp_path / f"{number}.xlsx", language)
        book = openpyxl.load_workbook(path)
        kind = each.count.functions[EDITED].kind
        next(cell for cell in book.worksheets[0][EDITED + 4] if cell.value == kind).value = "EO"
        book.save(path)
        edited.append(path)
        expected.append(figures(workbook(retyped(each), tmp_path / "ours.xlsx", language)))

    for each, path, ours in zip(REPORTS, convert("xlsx", edited), expected, strict=True):
        theirs = figures(path)
        assert theirs == pytest.approx(ours)
        totals = retyped(each).totals
        assert pytest.approx(totals.unadjusted) in theirs.values()
        if totals.estimate:
            assert pytest.approx(totals.estimate.likely.cost) in theirs.values()


def test_libreoffice_lays_out_the_report(tmp_path, convert):
    with (tmp_path / "report.docx").open("wb") as stream:
        write_report(report(), stream)
    (path,) = convert("pdf", [tmp_path / "report.docx"])
    pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
    assert "Signature or seal" in pages[0]
    assert "CNY 45,516.57" in pages[1]
    assert f"2 / {len(pages)}" in pages[1]
    # The module is named in its table, and again on the chart's axis.
    assert "".join(pages).partition("Cost factor")[0].count("Tides 2") == 2
    assert "A list of countries." in pages[-1]


def padded(assumptions, lines_of_notes):
    """Gives a report with this many assumptions, and 13 rejections that share the notes."""
    rejections = []
    for number in range(13):
        note = "\n".join(["A note."] * len(range(number, lines_of_notes, 13)))
        rejections.append(Rejection("Flag", Kind.ILF, Reason.OTHER, note))
    record = replace(RECORD, claim=(), rejections=tuple(rejections))
    notes = {"assumptions": "An assumption.\n" * assumptions}
    return replace(report("sfp", None), record=record, notes=notes)


def test_no_page_is_blank_or_parts_a_heading_or_the_chart_from_its_table(tmp_path, convert):
    """Step by step, the chart passes the end of a page, and so does the last appendix."""
    paths = []
    for step in range(6):
        paths.append(tmp_path / f"padded-{step}.docx")
        with paths[-1].open("wb") as stream:
            write_report(padded(assumptions=6 * step, lines_of_notes=18 + step), stream)
    for path in convert("pdf", paths):
        pages = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
        (with_chart,) = [page for page in pages if "by module and type" in page]
        assert "By module" in with_chart
        appendix = [page for page in pages if "Rejected items" in page][-1]
        assert "Flag" in appendix
        assert all(len(page.splitlines()) > 2 for page in pages)
