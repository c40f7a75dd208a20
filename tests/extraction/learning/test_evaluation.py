import pytest

from extraction.evaluation import Score, score_distinct, score_names
from extraction.evaluation.noun_phrases import noun_phrases
from extraction.evaluation.scores import token_weighted_f1
from extraction.evaluation.splits import by_project
from extraction.evaluation.statistics import mann_whitney
from extraction.text import parse_brackets
from tests.extraction.learning.corpus import labelled


def test_scores_add_and_are_none_where_undefined():
    total = sum([Score(1, 1, 0), Score(2, 0, 3)])
    assert (total.precision, total.recall, total.f1) == (0.75, 0.5, 0.6)
    assert (Score(fn=1).precision, Score(fn=1).f1, Score().f1) == (None, 0, None)


def test_a_near_name_counts_only_in_the_fuzzy_score_and_only_once():
    right = ["商户贷款信息", "Order"]
    found = ["贷款信息", "商户贷款", "order", "ORDER"]
    assert score_names(right, found) == Score(1, 2, 1)
    assert score_names(right, found, fuzzy=True) == Score(2, 1, 0)


def test_distinct_names_count_once_in_a_project():
    records = [parse_brackets("Add [berths]"), parse_brackets("Edit a [berth] and a [tug]")]
    assert score_distinct(records, [records[0].spans, ()]) == Score(1, 0, 1)


def test_the_token_score_counts_the_outside_tag():
    assert token_weighted_f1([parse_brackets("a b c [d]")], [()]) == pytest.approx(3 / 4 * 6 / 7)


def test_mann_whitney_gives_the_textbook_values():
    assert mann_whitney([19, 22, 16, 29, 24], [20, 11, 17, 12]) == pytest.approx(0.11135, abs=1e-4)
    assert mann_whitney([1, 1], [1, 1]) == 1


def test_folds_share_no_project():
    splits = by_project(labelled("en"), 2)

    def projects(records):
        return {record.project for record in records}

    assert [projects(split.test) for split in splits] == [{"port-0", "port-2"}, {"port-1"}]
    for train, test in splits:
        assert projects(train).isdisjoint(projects(test))


def test_the_baseline_takes_every_noun_phrase():
    text = "The clerk deletes the old cargo list."
    assert "old cargo list" in [span.of(text) for span in noun_phrases(text)]
