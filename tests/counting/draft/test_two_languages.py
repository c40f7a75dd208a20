"""A document that is written in two languages is drafted in both."""

from counting.draft.marking import statements_by_language
from extraction.formats import read_passages

ENGLISH = [f"The clerk can add a berth to harbour number {number}." for number in range(20)]
CHINESE = [f"管理员可以新增第{number}号港口的泊位信息。" for number in range(20)]


def sizes(tmp_path, lines):
    path = tmp_path / "harbour.md"
    path.write_text("\n\n".join(lines), encoding="utf-8")
    found = statements_by_language([list(read_passages(path))])
    return {language: len(statements) for language, statements in found.items()}


def test_a_second_language_is_read_and_a_stray_sentence_is_not(tmp_path):
    assert sizes(tmp_path, ENGLISH + CHINESE[:5]) == {"en": 20, "zh": 5}
    assert sizes(tmp_path, CHINESE + ENGLISH[:1]) == {"zh": 20}
