import json

import pytest
from click.testing import CliRunner

from dexweb.cli import main
from tests.counting.draft.documents import ENGLISH


@pytest.fixture
def dex(tmp_path, monkeypatch, light_install):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "marina.md").write_text(ENGLISH)
    return lambda *arguments: CliRunner(env=light_install).invoke(
        main, arguments, catch_exceptions=False
    )


def test_the_json_has_the_size_its_range_and_the_rows(dex):
    draft = json.loads(dex("draft", "marina.md", "--format", "json").stdout)
    weights = {"ILF": 7, "EIF": 5, "EI": 4, "EO": 5, "EQ": 4}
    assert draft["unadjusted"] == sum(weights[row["type"]] for row in draft["functions"]) > 0
    assert draft["range"][0] < draft["unadjusted"] < draft["range"][1]
    shared = {"name", "type", "confidence", "module", "evidence"}
    for row in draft["functions"] + draft["perhaps"]:
        is_file = row["type"] in ("ILF", "EIF")
        own = {"names", "subgroups", "fields", "owner"} if is_file else {"uses"}
        assert set(row) == shared | own


def test_its_workbook_counts_to_the_same_size(dex):
    draft = json.loads(dex("draft", "marina.md", "--format", "json", "--out", "count.xlsx").stdout)
    count = json.loads(dex("count", "count.xlsx", "--format", "json").stdout)
    assert count["unadjusted"] == draft["unadjusted"]
    assert count["functions"] == len(draft["functions"])


def test_the_table_ends_with_the_size(dex):
    lines = dex("draft", "marina.md").stdout.splitlines()
    assert any("Cancel a reservation" in line for line in lines)
    assert "FP by nesma-estimated@1" in lines[-1]


def test_a_chinese_document_is_sized_by_the_chinese_rules_unless_others_are_given(dex, tmp_path):
    (tmp_path / "港口.md").write_text("管理员可以新增泊位。", encoding="utf-8")
    assert "FP by cn-estimated@1" in dex("draft", "港口.md").stdout
    assert "FP by sfp@1" in dex("draft", "港口.md", "--rules", "sfp").stdout


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [("a.md", b"", "empty"), ("a.docx", b"PK\x03\x04 broken", "damaged")],
)
def test_an_empty_or_unreadable_file_gets_one_message(dex, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    result = dex("draft", "marina.md", name)
    (message,) = result.stderr.splitlines()
    assert (result.exit_code, result.stdout) == (1, "")
    assert name in message
    assert cause in message


@pytest.mark.parametrize("command", ["draft", "extract", "convert"])
def test_no_command_writes_over_its_document(dex, tmp_path, command):
    dex("convert", "marina.md", "--out", "marina.xlsx")
    before = (tmp_path / "marina.xlsx").read_bytes()
    assert "overwrite" in dex(command, "marina.xlsx", "--out", "marina.xlsx").stderr
    assert (tmp_path / "marina.xlsx").read_bytes() == before
