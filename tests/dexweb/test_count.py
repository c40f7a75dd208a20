import json

import pytest
from click.testing import CliRunner

from dexweb.cli import main

SHEET = "Function name,Type,DET,RET/FTR\nBuses,ILF,25,2\nBus data,ILF,3,1\nAdd bus,EI,4,1\n"


@pytest.fixture
def sheet(tmp_path):
    (tmp_path / "count.csv").write_text(SHEET)
    return tmp_path / "count.csv"


def run(*arguments):
    return CliRunner().invoke(main, ["count", *map(str, arguments)])


def report(*arguments):
    result = run(*arguments, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("rules", "size"), [("ifpug-4.3.1@1", 20), ("cn-estimated", 24), ("SFP", 18.6)]
)
def test_findings_do_not_change_the_total(sheet, rules, size):
    result = report(sheet, "--rules", rules)
    assert result["unadjusted"] == size
    [finding] = result["findings"]
    assert (finding["functions"], finding["places"]) == (["Bus data", "Buses"], ["Row 3", "Row 2"])
    assert finding["effect"] == result["findings_effect"] < 0


def test_the_table(sheet):
    lines = [
        " ".join(line.split()) for line in run(sheet, "--rules", "ifpug-4.3.1").stdout.splitlines()
    ]
    assert "Unadjusted 20" in lines
    assert lines[-1].startswith("Row 3 (duplicate, -7): “Bus data”")


def test_vaf_cost_and_baseline(sheet):
    assert report(sheet, "--rules", "ifpug-4.3.1", "--vaf", "5," * 14)["adjusted"] == 27
    factors = ["--cost", "monthly_rate=8700", "--cost", "productivity=10"]
    result = report(sheet, "--rules", "cn-estimated", *factors)
    assert result["estimate"]["cost"]["likely"] == 24 * 10 / 174 * 8700
    assert result["estimate"]["days"] == {"low": 24, "likely": 30, "high": 36}
    assert report(sheet, "--rules", "cn-estimated", "--baseline", sheet)["findings_effect"] == -24


def test_the_beijing_prices_apply_when_they_are_asked_for(sheet):
    result = report(sheet, "--rules", "cn-estimated", "--prices", "beijing", "--cost", "stage=1")
    assert result["prices"] == "Beijing, CSBMK benchmark (2025-10)"
    assert result["estimate"]["cost"]["likely"] == round(24 * 6.72 / 174 * 32198, 2)


def test_its_workbook_names_its_rules(sheet, tmp_path):
    first = report(sheet, "--rules", "ifpug-4.3.1", "--out", tmp_path / "out.xlsx")
    again = report(tmp_path / "out.xlsx")
    assert (again["rules"], again["unadjusted"]) == (first["rules"], first["unadjusted"])


def test_mistakes_get_one_message(sheet):
    for arguments, message in [
        ([], "Give --rules"),
        (["--rules", "cosmic"], "no rule set"),
        (["--rules", "cn-estimated", "--cost", "stage"], "not a number"),
        (["--rules", "cn-estimated", "--cost", "stage=1.21"], "monthly_rate"),
        (["--rules", "sfp", "--out", sheet], "overwrite"),
        (["--rules", "sfp", "--out", sheet.with_name("total.csv")], "must end in .xlsx"),
    ]:
        result = run(sheet, *arguments)
        assert (result.exit_code, result.stdout) == (1, "")
        assert message in result.stderr
    assert sheet.read_text() == SHEET
