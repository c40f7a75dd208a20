import io
import time
from dataclasses import replace

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.formats import WRITERS
from extraction.records import Record, Span

EXACT = [format for format in WRITERS if format not in ("docx", "conll-bio")]
PIECES = [
    *"ab Z9订单，。,;\"'=-@#\t\n\r𠮷\u200d\xa0\u2028\x85\x0b<&",
    "\r\n",
    "order",
    "_x000D_",
    "<r>",
    "</r>",
    "(none)",
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip)
words = st.text("aB7订-", max_size=4)


@st.composite
def records(draw):
    text = draw(texts)
    edges = sorted(draw(st.lists(st.integers(0, len(text)), max_size=6)))
    spans = [Span(start, end) for start, end in zip(edges[::2], edges[1::2], strict=False)]
    spans = tuple(
        span for span in spans if span.of(text) and span.of(text) == span.of(text).strip()
    )
    columns = draw(
        st.dictionaries(
            st.sampled_from(["Priority", "label", "备注", "Description", "Issue key"]),
            texts,
            max_size=2,
        )
    )
    return Record(
        text,
        draw(st.sampled_from([spans, spans, None])),
        draw(words),
        draw(words),
        draw(words),
        "",
        columns,
    )


@pytest.mark.parametrize("format", EXACT)
@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(written=st.lists(records(), min_size=1, max_size=4))
def test_every_export_reads_back_the_same(round_trip, format, written):
    result = round_trip(written, format)
    assert result.errors == []
    assert [replace(record, place="") for record in result.records] == written


STATES = [
    Record("Save the order", (Span(9, 14),), "R10", columns={"Priority": "High"}),
    Record("Be fast", (), "R2"),
    Record("List the products", None, "R1"),
]


@pytest.mark.parametrize("format", EXACT)
def test_labelled_empty_and_untouched_rows_keep_their_state_and_order(round_trip, format):
    assert [replace(record, place="") for record in round_trip(STATES, format).records] == STATES


def test_the_same_records_give_the_same_bytes_later(export):
    before = [export(STATES, format) for format in WRITERS]
    time.sleep(2.1)  # A zip's clock ticks every two seconds.
    assert [export(STATES, format) for format in WRITERS] == before


def test_brat_spreads_many_rows_over_documents(round_trip):
    many = [Record(f"Save order {number}", (Span(5, 10),)) for number in range(450)]
    assert [replace(record, place="") for record in round_trip(many, "brat").records] == many


@pytest.mark.parametrize(
    ("text", "spans", "format", "expected"),
    [
        ("用户订单", [(0, 2), (2, 4)], "conll", "用 B-DF 户 E-DF 订 B-DF 单 E-DF"),
        ("用户订单", [(0, 2), (2, 4)], "conll-bio", "用 B-DF 户 I-DF 订 B-DF 单 I-DF"),
        ('Use "GPS" now.', [(5, 8)], "conll", 'Use O " O GPS S-DF " O now O . O'),
    ],
)
def test_conll_tags_the_right_tokens(export, round_trip, text, spans, format, expected):
    record = Record(text, tuple(Span(*span) for span in spans))
    assert export([record], format).decode().split() == expected.split()
    assert round_trip([record], format).spans == [record.spans]


def test_word_export_highlights_the_dfs_and_says_each_state(export):
    records = [*STATES, Record("a <b>\x0b订单\nc", (Span(6, 8),), module="Sales")]
    paragraphs = docx.Document(io.BytesIO(export(records, "docx"))).paragraphs
    assert [run.text for p in paragraphs for run in p.runs if run.font.highlight_color] == [
        "order",
        "订单",
    ]
    assert [p.text for p in paragraphs] == [
        *["R10  Save the order", "Priority: High", "R2  Be fast", "No DF"],
        *["R1  List the products", "Not labelled yet", "Sales", "a <b> 订单\nc"],
    ]
