import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.operations import find_operations, locate_operations
from extraction.records import Suggestion
from extraction.text import parse_brackets


@pytest.mark.parametrize(
    ("line", "verbs"),
    [
        (
            "As a vet, I want to be able to quickly Vaccinate a [pet], so that it is safe.",
            "Vaccinate",
        ),
        ("As a vet, I'd like to search for [owners] by name.", "search"),
        ("As a vet, I want to set up a [visit] and print the [bill].", "set up|print"),
        ("As a vet, I want to see a list of recently closed [visits].", "see"),
        ("As a vet, I want to see the change history of a [visit].", "see"),
        ("As a vet, I want to have access to [scans].", "have"),
        ("As a vet, I want to get [reminders].", "get"),
        ("As a vet, I want my [notes] to be encrypted.", "encrypted"),
        ("As a vet, I want to know when a [sample] arrives.", "know"),
        ("The system shall allow nurses to add, edit and delete [doses].", "add|edit|delete"),
        ("The system shall let nurses amend [doses].", "amend"),
        ("The system shall stop guests from viewing [doses].", "viewing"),
        ("The nurse updates the [chart] and signs the [order].", "updates|signs"),
        ("Nurses can bulk upload [scans] and keep track of [doses].", "upload|keep track"),
        ("Nurses can view the sales order [history].", "view"),
        ("Nurses order [tests].", "order"),
        ("Nurses triage [patients].", "triage"),
        ("A nurse triages [patients].", "triages"),
        ("Import [lab results].", "Import"),
        ("Any [scan] that was opened twice must be reviewed and archived.", "reviewed|archived"),
        ("Nurses who file [claims] shall be notified.", "file"),
        ("Print it. The [ward] is large.", ""),
        ("护士可以新增、修改或删除[医嘱]。", "新增|修改|删除"),
        ("药房管理员查看已发布的[处方]和[库存记录]。", "查看|查看"),
        ("医生对[病历]进行归档。", "归档"),
        ("系统将[检验单]发送给医生。", "发送"),
        ("[处方]被药师驳回。", "驳回"),
        ("支持[床位]查询", "查询"),
        ("护士可以誊抄[医嘱]。", "誊抄"),
        ("护士对[器械]进行灭菌。", "灭菌"),
        ("医生查看[病历]（含附件）并打印[处方]。", "查看|打印"),
        ("[病历]包括姓名和年龄。", ""),
        ("仓库管理员的[排班]", ""),
    ],
)
def test_the_governing_verb(line, verbs):
    record = parse_brackets(line)
    assert "|".join(verb for verb, _ in find_operations(record.text, record.spans)) == verbs


def test_both_are_as_written_and_suggestions_serve_as_spans():
    assert find_operations("😀 Users can ＶＩＥＷ Orders.", [Suggestion(17, 23, 0.9)]) == [
        ("ＶＩＥＷ", "Orders")
    ]


pieces = [
    "删除",
    "对",
    "进行",
    "的",
    "订单",
    "（",
    "）",
    "。",
    "\n",
    " ",
    "to ",
    "add ",
    "and ",
    "be ",
    "\0",
    "'",
    "İ",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(pieces), max_size=12).map("".join), st.data())
def test_a_verb_lies_in_its_sentence_and_outside_its_name(text, data):
    edges = sorted(data.draw(st.sets(st.integers(0, len(text)), max_size=4)))
    for verb, name, sentence in locate_operations(text, zip(edges[::2], edges[1::2], strict=False)):
        assert sentence.start <= verb.start < verb.end <= sentence.end
        assert not verb.overlaps(name)
