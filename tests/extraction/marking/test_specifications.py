import pytest

from extraction.marking.statements import StatementRole
from extraction.starter.specifications import (
    parse_specification,
    specification_files,
    specifications,
)
from extraction.text import LANGUAGES

MARKED = """\
style: feature table
A ILF 泊位 | 泊位信息 | | 长度
1 EI 新增泊位 | A
2 EQ 查询泊位 | A
===
# 需求

| 模块 | 功能 | 说明 |
|---|---|---|
| 码头 | {查询:2} | 先{新增:1}«[泊位信息]»，再查询 |
| | 其他 | 查询 |
"""


def test_marks_land_on_the_statements_that_the_reader_gives():
    examples = parse_specification(MARKED, "marina").examples
    found = []
    for example in examples:
        text = example.statement.text
        found += [(text, action.span.of(text), action.kind) for action in example.actions]
    assert found == [("查询", "查询", "EQ"), ("先新增泊位信息，再查询", "新增", "EI")]

    (cell,) = [example for example in examples if example.objects]
    assert cell.statement.role is StatementRole.CELL
    assert cell.objects == cell.data_functions == cell.files == ((3, 7),)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_corpus_is_large_and_the_reader_loses_few_of_its_marks(language):
    corpus = specifications(language)
    assert len(corpus) >= 60
    written = sum(path.read_text("utf-8").count("{") for path in specification_files(language))
    examples = []
    for specification in corpus:
        examples += specification.examples
    assert sum(len(example.actions) for example in examples) > 0.97 * written
    texts = [example.statement.text for example in examples]
    assert [text for text in texts if set("{}«»") & set(text)] == []
