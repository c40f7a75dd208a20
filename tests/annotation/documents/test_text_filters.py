"""The filters spare a search most of the rows, and never one that it should find."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.documents.bloom import hashes_of_runs, may_hold
from annotation.documents.lookups import cases_of
from annotation.documents.models import TextFilter
from annotation.documents.text_filters import filter_bits, id_ranges_to_search
from tests.annotation.cast import import_rows, new_version, work

LETTERS = "abcIıİßẞσςΣéÉǅK订单客户😀%_"


@pytest.fixture
def small_batches(monkeypatch):
    monkeypatch.setattr("annotation.documents.imports.storing.BATCH", 2)


def keys_found(expert, words):
    return [row["key"] for row in expert.ok("get", "requirements", q=words)]


@settings(derandomize=True, max_examples=200)
@given(st.text(LETTERS, min_size=1), st.data())
def test_any_part_of_a_word_passes_in_any_case(word, data):
    start = data.draw(st.integers(0, len(word) - 1))
    part = word[start : data.draw(st.integers(start + 1, len(word)))]
    typed = "".join(data.draw(st.sampled_from(sorted(cases_of(letter)))) for letter in part)
    assert may_hold(filter_bits(["Before", word, "after"]), hashes_of_runs(typed).tolist())


def test_stored_filters_keep_their_meaning():
    assert filter_bits(["Clerks add 订单."]).hex() == "4804100002508053a348000002000828000000"


def test_a_search_finds_what_reading_every_row_would(project, expert, small_batches):
    chance = random.Random(0)
    texts = ["".join(chance.choices("abcdefgh订单客户库存 ", k=12)).strip() for _ in range(40)]
    import_rows(project, *({"id": f"R{at}", "text": text} for at, text in enumerate(texts)))
    narrowed = 0
    for text in texts:
        word = max(text.split(), key=len)[: chance.randint(1, 5)]
        expected = [f"R{at}" for at, other in enumerate(texts) if word in other]
        assert keys_found(expert, word.upper()) == expected
        narrowed += bool(id_ranges_to_search(project, word))
    assert narrowed > 10


def test_a_word_that_stands_nowhere_rules_out_every_batch(project, small_batches):
    import_rows(project, *(f"Clerks add order {number}." for number in range(20)))
    assert id_ranges_to_search(project, "lighthouse") == []
    assert id_ranges_to_search(project, "灯塔管理员") == []
    assert id_ranges_to_search(project, "order") is None


def test_a_row_is_found_by_the_key_that_its_version_gives_it(cast, project, expert):
    import_rows(project, {"id": "ALPHA-1", "text": "Clerks add orders."})
    new_version(cast, {"id": "OMEGA-9", "text": "Clerks add orders."})
    assert keys_found(expert, "omega") == ["OMEGA-9"]

    # As after an upgrade, which builds filters from the keys that rows have then.
    latest = project.imports.latest("pk")
    TextFilter.objects.exclude(version=latest).delete()
    expert.ok("delete", f"imports/{latest.pk}")
    work()
    assert keys_found(expert, "alpha") == ["ALPHA-1"]
    assert not latest.text_filters.exists()
