import json

import pytest
from click.testing import CliRunner

from dexweb.cli import main

ROW = {"text": "保存订单", "label": [[2, 4, "DF"]]}


@pytest.fixture
def convert(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.jsonl").write_text(json.dumps(ROW) + "\n")
    return lambda *arguments: CliRunner().invoke(
        main, ["convert", *arguments], catch_exceptions=False
    )


def test_conll_is_bioes(convert):
    assert convert("a.jsonl", "--to", "conll").stdout == "保\tO\n存\tO\n订\tB-DF\n单\tE-DF\n\n"


def test_the_name_of_the_output_chooses_its_format(convert):
    assert convert("a.jsonl", "--out", "b.xlsx").exit_code == 0
    assert json.loads(convert("b.xlsx").stdout) == ROW


def test_options_reach_the_reader_and_warnings_stay_off_the_result(convert, tmp_path):
    (tmp_path / "a.csv").write_text("a,b,c\nSave the order,x,order\nBe fast,y,\n")
    result = convert("a.csv", "--header-row", "1", "--text-column", "a", "--names-column", "c")
    assert [json.loads(line).get("label") for line in result.stdout.splitlines()] == [
        [[9, 14, "DF"]],
        None,
    ]
    assert result.stderr.startswith("Warning: a.csv: Rows with an empty label")


def test_an_error_on_the_last_line_leaves_the_output_as_it_was(convert, tmp_path):
    (tmp_path / "bad.jsonl").write_text(json.dumps(ROW) + "\n{")
    (tmp_path / "old.csv").write_text("kept")
    result = convert("bad.jsonl", "--out", "old.csv")
    assert (result.exit_code, result.stdout, (tmp_path / "old.csv").read_text()) == (1, "", "kept")
    assert "bad.jsonl: line 2" in result.stderr


def test_explain_shows_what_was_chosen(convert):
    explained = json.loads(convert("a.jsonl", "--explain").stdout)
    assert (explained["chosen"]["format"], explained["choices"]["labels"]) == ("json", ["DF"])
