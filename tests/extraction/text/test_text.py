import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.records import Span
from extraction.text import (
    bioes,
    detect_language,
    fold,
    name_key,
    name_stem,
    parse_brackets,
    similarity,
    spans_from_names,
    spans_from_tags,
    split_sentences,
    tokenize,
)

quick = settings(derandomize=True, max_examples=150, deadline=None)


def test_importing_the_library_loads_nothing_heavy():
    code = (
        "import sys, extraction, extraction.text; "
        "print({'jieba', 'numpy', 'onnxruntime', 'nltk'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("用户导出Excel和PDF", "zh"),
        ("Clerks file the 发票 for each order", "en"),
        ("", "en"),
        ("订单", "zh"),
    ],
)
def test_detects_the_language(text, language):
    assert detect_language(text) == language


def test_fold_sees_through_width_look_alikes_and_case():
    assert fold("ＶＩＰ Оrdеr ⽤户部⻔") == "vip order 用户部门"


@quick
@given(st.text())
def test_fold_keeps_offsets_and_is_stable(text):
    assert len(fold(text)) == len(text)
    assert fold(fold(text)) == fold(text)


@pytest.mark.parametrize(
    "sentences",
    [
        ["1. Clerks add items, e.g. books.", "It takes 2.5 s!", "Done"],
        ["用户提交订单。", "系统提示“成功。”", "结束"],
    ],
)
def test_splits_sentences(sentences):
    text = " ".join(sentences)
    assert [span.of(text) for span in split_sentences(text)] == sentences


@quick
@given(st.text("ab1.。!\n 中"))
def test_sentences_lose_only_white_space(text):
    assert "".join("".join(span.of(text) for span in split_sentences(text)).split()) == "".join(
        text.split()
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("订单信息", "订单"),
        ("客户信息表", "客户"),
        ("Categories", "category"),
        ("addresses", "address data"),
        ("order statuses", "Order Status"),
    ],
)
def test_aliases_share_a_stem(first, second):
    assert name_stem(first) == name_stem(second)


def test_a_stem_keeps_what_names_the_data():
    assert [name_stem(name) for name in ("信息", "销售报表", "news", "data")] == [
        "信息",
        "销售报表",
        "news",
        "data",
    ]


def test_keys_and_similarity_ignore_spelling():
    assert name_key(" ＶＩＰ 客户") == name_key("vip客户")
    assert similarity("Credit  Card", "credit card") == 1
    assert similarity("贷款信息", "商户贷款信息") == pytest.approx(4 / 6)


def test_names_match_longest_first_and_whole_words():
    text = "Reorder the ORDER  lines of an order; 修改ＶＩＰ客户信息"
    found = spans_from_names(text, ["order", "order lines", "客户", "vip客户信息", " "])
    assert [span.of(text) for span in found] == ["ORDER  lines", "order", "ＶＩＰ客户信息"]


def test_tags_keep_latin_runs_whole():
    record = parse_brackets("删除[VIP客户]和[单]")
    tagged = [(token.of(record.text), tag) for token, tag in bioes(record.text, record.spans)]
    assert tagged == [
        ("删", "O"),
        ("除", "O"),
        ("VIP", "B"),
        ("客", "I"),
        ("户", "E"),
        ("和", "O"),
        ("单", "S"),
    ]


@quick
@given(st.text("ab中文,", min_size=1), st.sets(st.integers(0, 20)))
def test_spans_survive_tagging(text, edges):
    edges = sorted(edge for edge in edges if edge <= len(text))
    spans = tuple(map(Span, edges[::2], edges[1::2]))
    assert spans_from_tags(*zip(*bioes(text, spans), strict=True)) == spans


def test_reads_bio_tags():
    assert spans_from_tags(tokenize("a b c d e"), ["B-DF", "I-DF", "B-DF", "O", "I-DF"]) == (
        (0, 3),
        (4, 5),
        (8, 9),
    )
