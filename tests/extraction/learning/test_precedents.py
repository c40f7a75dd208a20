import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.precedents import anchors_in, precedents_in, reconsider
from extraction.records import Span, Suggestion
from extraction.text import parse_brackets


def candidates(line, confidence):
    return [Suggestion(*span, confidence) for span in parse_brackets(line).spans]


def taught(labelled, suggested="", confidence=0.95, is_finished=True):
    record = parse_brackets(labelled)
    found = candidates(suggested, confidence)
    return precedents_in(record.text, record.spans, (), found, is_finished=is_finished)


def names(line, precedents, confidence=0.95):
    """The brackets are the model's candidates."""
    text = parse_brackets(line).text
    found = candidates(line, confidence)
    suggested = found if confidence >= 0.4 else []
    runners_up = [] if suggested else found
    relevant = [precedent for precedent in precedents if precedent.anchor in anchors_in(text)]
    return [name.span.of(text) for name in reconsider(text, suggested, runners_up, relevant)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Users export the Berth Logs of a week.", ["Berth Logs"]),
        ("Users export the ｂｅｒｔｈ  log.", ["ｂｅｒｔｈ  log"]),
        ("Users ask the berth log keeper.", []),
        ("Users export the berth logbook.", []),
    ],
)
def test_a_name_that_the_model_missed_is_suggested_where_it_stands_whole(line, expected):
    assert names(line, taught("Clerks edit the [berth log].")) == expected


def test_the_models_reading_of_the_context_still_counts():
    precedents = taught("Clerks edit the [berth] daily.", "Clerks edit the [berth] daily.", 0.3)
    assert names("Users delete a [berth].", precedents, 0.3) == ["berth"]
    assert names("Ships approach a berth.", precedents) == []


@pytest.mark.parametrize("is_finished", [False, True])
@pytest.mark.parametrize(
    ("labelled", "suggested", "line", "expected"),
    [
        ("修改[泊位]信息。", "修改[泊位信息]。", "删除[泊位信息]后退出", "泊位"),
        ("修改[泊位信息]。", "修改[泊位]信息。", "删除[泊位]信息后退出", "泊位信息"),
        ("Add an [urgent tow].", "Add an urgent [tow].", "Void urgent [tows].", "urgent tows"),
    ],
)
def test_a_resized_name_is_cut_the_same_way_elsewhere(
    labelled, suggested, line, expected, is_finished
):
    assert names(line, taught(labelled, suggested, is_finished=is_finished)) == [expected]


def test_a_piece_of_a_label_is_still_a_name_alone():
    precedents = taught("Add an [urgent tow].", "Add an urgent [tow].")
    assert names("Void the [tow].", precedents, 0.5) == ["tow"]


def test_a_suggestion_is_turned_down_only_by_dismissing_it_or_finishing_without_it():
    row = ("Open the menu.", "Open the [menu].")
    line = "Close a [menu] and a [tow]."
    assert names(line, taught(*row)) == ["tow"]
    assert names(line, taught(*row, is_finished=False)) == ["menu", "tow"]
    dismissed = precedents_in(
        row[0], (), [Span(9, 13)], candidates(row[1], 0.95), is_finished=False
    )
    assert names(line, dismissed) == ["tow"]


def test_mixed_precedents_go_by_the_neighbours():
    precedents = [
        *taught("Delete [pilot] now", "Delete [pilot] now", 0.5),
        *taught("As pilot I sign", "As [pilot] I sign", 0.5),
    ]
    assert names("Delete [pilot] today", precedents, 0.5) == ["pilot"]
    assert names("As [pilot] we sign", precedents, 0.5) == []


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.text("ab s'泊位信息，\u200b\0 data", max_size=20), st.data())
def test_any_span_makes_precedents_that_its_own_text_finds(text, data):
    start = data.draw(st.integers(0, len(text)))
    span = Span(start, data.draw(st.integers(start, len(text))))
    precedents = precedents_in(text, [span], [Span(3, 10**9)], [], is_finished=True)
    for each in reconsider(text, [], [], precedents):
        assert 0 <= each.start < each.end <= len(text)
        assert precedents[0].anchor in anchors_in(text)
