import random

from extraction.text.quoting import LONGEST_QUOTATION, quotation_round


def test_a_quotation_holds_its_place_in_whole_words():
    chance = random.Random(0)
    for _ in range(200):
        words = ["x" * chance.randint(1, 12) + "." for _ in range(chance.randint(1, 120))]
        text = " ".join(words)
        offset = text.index(chance.choice(words))
        span = quotation_round(text, offset)
        assert span.start <= offset < span.end <= span.start + LONGEST_QUOTATION
        assert f" {span.of(text)} " in f" {text} "


def test_a_text_without_spaces_is_cut_to_length():
    assert quotation_round("字" * 1000, 500) == (360, 640)
