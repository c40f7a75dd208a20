import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.glossary import build_glossary
from extraction.parameters import Parameters
from extraction.priority import priorities
from extraction.records import Suggestion
from extraction.taggers.crfsuite import sliding_thresholds
from extraction.text import parse_brackets
from extraction.text.words import split_words
from extraction.training import language_model
from extraction.training.calibrator import NEUTRAL_WEIGHTS, Calibrator, usual_weights


def test_the_threshold_slides_as_in_the_paper():
    assert sliding_thresholds(Parameters()) == [
        hundredths / 100 for hundredths in range(90, 69, -1)
    ]


@pytest.mark.skipif(not language_model.is_installed(), reason="KenLM is not installed")
@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=5), min_size=1, max_size=8),
    st.integers(2, 6),
    st.text("abc", max_size=3),
)
def test_the_chances_of_the_next_word_add_up_to_one(names, order, before):
    scorer = language_model.NameModel.fit(names, order)._kenlm
    following = [*{word for name in names for word in name}, "unknown", "</s>"]
    logs = [
        list(scorer.full_scores(" ".join([*before, word]), eos=False))[-1][0] for word in following
    ]
    assert sum(10**log for log in logs) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [("zh", "删除靠泊计划单", "靠泊计划单"), ("en", "Add a Tide Table", "tide table")],
)
def test_business_words_stay_whole_and_do_not_leak(language, text, word):
    assert word in [each.text for each in split_words(text, language, (word,))]
    assert word not in [each.text for each in split_words(text, language)]


def test_a_name_gains_from_being_found_elsewhere_in_the_project():
    calibrator = Calibrator(usual_weights("crf", "en"))

    def confidence_beside(elsewhere):
        doubtful = [Suggestion(0, 5, 0.5)]
        weighed = calibrator.weigh(["berth"] * 5, [doubtful] + [elsewhere] * 4)
        return weighed[0][0].confidence

    assert confidence_beside([Suggestion(0, 5, 0.99)]) > 0.6
    assert confidence_beside([]) < 0.3


def test_calibration_brings_confidence_to_the_share_that_is_right():
    texts = [f"n{row:04}" for row in range(2000)]
    candidates = [[Suggestion(0, 5, 0.999)]] * len(texts)
    calibrator = Calibrator(NEUTRAL_WEIGHTS)
    calibrated = calibrator.calibrated(
        calibrator.evidence(texts, candidates), np.arange(len(texts)) % 10 < 6
    )
    assert calibrated.weigh(texts, candidates)[0][0].confidence == pytest.approx(0.6, abs=0.02)


def test_the_order_of_work_asks_about_each_doubtful_name_before_repeating_one():
    texts = ["berth", "berth", "crane", "pilot"]
    ranks = priorities(texts, [[Suggestion(0, 5, chance)] for chance in (0.5, 0.5, 0.5, 0.99)])
    assert [texts[row] for row in np.argsort(ranks)[::-1]] == ["berth", "crane", "berth", "pilot"]


def test_the_glossary_joins_aliases_and_finds_unmarked_mentions():
    records = [
        *map(
            parse_brackets,
            ["Add [berths].", "Edit a [Berth], a [berth] or a [tug].", "No berth, no berthing."],
        )
    ]
    berth, tug = build_glossary(records)
    assert (berth.name, berth.aliases) == ("berths", ("Berth",))
    assert [(row, span.of(records[row].text)) for row, span in berth.occurrences] == [
        (0, "berths"),
        (1, "Berth"),
        (1, "berth"),
        (2, "berth"),
    ]
    assert (tug.name, len(tug.occurrences)) == ("tug", 1)
