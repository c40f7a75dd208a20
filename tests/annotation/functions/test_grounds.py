"""A function that a person names rests on the passages that hold its name."""

import pytest

from annotation.documents.passages import named
from annotation.review.functions.models import Evidence
from tests.annotation.cast import import_rows, work
from tests.annotation.counts.story import shown
from tests.annotation.documents.story import import_text, mark, passage
from tests.annotation.functions.shop import Hands

TEXT = """# Ferries

The harbour needs berth swapping for late boats.

## Berth Swapping

A skipper picks another place for the night.

## Tide almanac

The harbour wants no reberth swappings.

## 夜航提醒

船长可以使用潮位订阅功能。
"""


@pytest.fixture
def harbour(expert):
    import_text(expert, TEXT)
    return Hands(expert)


def quoted(hands, name):
    return [evidence["text"] for evidence in hands[name]["evidence"]]


@pytest.mark.parametrize(
    ("kind", "name", "quotations"),
    [
        (
            "EI",
            "Berth swapping",
            ["Berth Swapping", "The harbour needs berth swapping for late boats."],
        ),
        ("EO", "夜航提醒", ["夜航提醒"]),
        ("EI", "潮位订阅", ["船长可以使用潮位订阅功能。"]),
        ("ILF", "Tide almanac", ["Tide almanac"]),
        ("EI", "Swapping berth", []),
    ],
)
def test_an_added_function_gets_the_passages_that_hold_its_name(harbour, kind, name, quotations):
    before = Evidence.objects.count()
    step = harbour.add(kind, name)
    assert quoted(harbour, name) == quotations
    assert ("Attach a passage" in shown(harbour.api, "review/findings/")) == (not quotations)
    harbour.undo(step)
    assert Evidence.objects.count() == before


def test_a_passage_out_of_scope_is_no_evidence(harbour, expert):
    mark(expert, "out", passage(expert, "late boats"))
    harbour.add("EI", "Berth swapping")
    assert quoted(harbour, "Berth swapping") == ["Berth Swapping"]


def test_pasted_and_listed_transactions_get_theirs_too(harbour, expert, developer):
    expert.ok("post", "functions/pastes", rows=[{"name": "夜航提醒", "kind": "EO"}])
    assert quoted(harbour, "夜航提醒") == ["夜航提醒"]
    developer.ok("post", "list", text="Berth swapping EI")
    developer.ok("post", "list/hand-in")
    work()
    assert quoted(harbour, "Berth swapping")[0] == "Berth Swapping"


def test_only_batches_that_may_hold_the_name_use_up_the_rows_to_read(expert, monkeypatch):
    monkeypatch.setattr(named, "ROWS_SEARCHED", 1)
    monkeypatch.setattr(named, "FEWEST_ROWS_FOR_A_NAME", 1)
    import_rows(expert.project, "A cook plans meals.", drafts=False)
    import_text(expert, "Hull scrubbing is booked.\n\nHull scrubbing is paid for.")
    (place,) = named.passages_naming(expert.project, ["hull scrubbing"])["hull scrubbing"]
    assert place.passage.text == "Hull scrubbing is booked."
