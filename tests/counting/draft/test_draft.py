from dataclasses import replace

import pytest

from counting.draft import draft_count
from counting.draft.marking import statements_by_language
from counting.draft.rows import FileUse
from counting.functions import Kind
from extraction.formats import markdown_passages
from extraction.marking.statements import statements_of
from extraction.text import spans_from_names
from tests.counting.draft.documents import CHINESE, ENGLISH


def drafted(*texts, **options):
    return draft_count([markdown_passages(text) for text in texts], **options)


def by_name(draft):
    return {row.name: row for row in draft.functions}


def test_an_english_specification_gives_its_files_and_transactions():
    rows = by_name(drafted(ENGLISH))
    files = {row.name.lower().rstrip("s") for row in rows.values() if row.kind is Kind.ILF}
    assert {"berth", "reservation"} <= files
    expected = {
        "Add berths": Kind.EI,
        "Edit berths": Kind.EI,
        "Delete berths": Kind.EI,
        "Search berths": Kind.EQ,
        "Cancel a reservation": Kind.EI,
        "View reservations": Kind.EQ,
        "Generate a monthly occupancy report": Kind.EO,
        "Log in": Kind.EQ,
    }
    assert {name: rows[name].kind for name in expected} == expected


def test_purposes_logging_out_and_qualities_are_not_counted():
    names = " ".join(by_name(drafted(ENGLISH))).lower()
    assert [word for word in ("itinerary", "log out", "pages", "paperwork") if word in names] == []


def test_a_feature_table_has_its_verbs_split_and_its_upkeep_spelled_out():
    rows = by_name(drafted(CHINESE))
    assert {"泊位", "订单", "船舶"} <= {name for name, row in rows.items() if row.kind is Kind.ILF}
    assert {"新增泊位", "修改泊位", "删除泊位", "撤销订单"} <= set(rows)
    assert {"新增船舶", "修改船舶", "删除船舶", "查询船舶"} <= set(rows)
    assert rows["订单统计"].kind is Kind.EO
    assert sum("撤销" in name for name in rows) == 1


def test_a_transaction_has_its_module_its_file_and_its_evidence():
    row = by_name(drafted(CHINESE))["撤销订单"]
    assert row.module == ("订单",)
    assert row.uses[0] == FileUse("订单", writes=True)
    assert {evidence.text for evidence in row.evidence} == {"撤销订单", "船主可以撤销订单"}


@pytest.mark.parametrize("text", [ENGLISH, CHINESE])
def test_every_row_quotes_its_passage_and_has_a_confidence(text):
    passages = markdown_passages(text)
    draft = draft_count([passages])
    assert len(draft.perhaps) <= len(draft.functions)
    for row in draft.functions + draft.perhaps:
        assert 0 < row.confidence < 1
        assert row.evidence
        for evidence in row.evidence:
            passage = passages[evidence.passage]
            assert evidence.text in text
            assert evidence.text in "".join([passage.text, *passage.headings])


def test_a_file_gets_the_fields_that_the_text_and_its_table_list():
    table = "\n## 6 Berth\n\n| Field | Type |\n|---|---|\n| pontoon | text |\n| width | int |\n"
    (berth,) = [row for row in drafted(ENGLISH + table).functions if "berths" in row.names]
    assert {"length", "depth", "nightly price", "pontoon", "width"} <= set(berth.fields)


def test_data_is_external_only_where_the_text_names_its_owner():
    viewing = "\n".join(
        f"The clerk can {verb} tide forecasts{source}."
        for verb, source in [("view", "{}"), ("search", ""), ("export", "")]
    )

    def forecasts(source):
        rows = drafted(f"{ENGLISH}\n## 6 Tides\n\n{viewing.format(source)}\n").functions
        return next(row for row in rows if row.kind.is_data and "forecast" in row.name)

    assert forecasts("").kind is Kind.ILF
    external = forecasts(" from the coastguard system")
    assert (external.kind, external.owner) == (Kind.EIF, "coastguard system")


@pytest.mark.parametrize("text", [ENGLISH, CHINESE])
def test_a_document_given_twice_is_counted_once(text):
    assert drafted(text, text).functions == drafted(text).functions


def test_documents_in_two_languages_are_each_read_in_their_own():
    assert {"Log in", "撤销订单"} <= set(by_name(drafted(ENGLISH, CHINESE)))


def test_prose_in_a_documents_other_language_is_not_read():
    passages = list(markdown_passages(ENGLISH + "\n\n调度员可以删除泊位。\n"))
    by_language = statements_by_language([passages])
    assert list(by_language) == ["en"]
    assert by_language["en"] == statements_of(passages)[:-1]


def test_passages_out_of_scope_are_not_drafted():
    passages = [
        replace(passage, in_scope="reservation" not in passage.text.lower())
        for passage in markdown_passages(ENGLISH)
    ]
    names = " ".join(by_name(draft_count([passages]))).lower()
    assert "berths" in names
    assert "reservation" not in names


def test_labels_outweigh_suggestions():
    def labelled(passage):
        if passage.record is None:
            return passage
        spans = spans_from_names(passage.record.text, ["skipper", "berth", "berths"])
        return replace(passage, record=replace(passage.record, spans=spans))

    draft = draft_count([[labelled(passage) for passage in markdown_passages(ENGLISH)]])
    names = " ".join(name for row in draft.functions + draft.perhaps for name in row.names).lower()
    assert "skipper" in names
    assert "reservation" not in names


def test_the_size_follows_the_rule_set_and_lies_in_its_range():
    draft = drafted(ENGLISH, rules="nesma-indicative")
    assert draft.unadjusted == 35 * sum(row.kind is Kind.ILF for row in draft.functions)
    assert draft.range[0] < draft.unadjusted < draft.range[1]


@pytest.mark.parametrize("text", ["Hello.", "你好", "# A title", "Add " * 3000])
def test_text_that_asks_for_nothing_gives_a_small_draft_and_no_error(text):
    assert len(drafted(text).functions) <= 3
