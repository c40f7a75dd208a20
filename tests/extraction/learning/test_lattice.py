from collections import Counter
from itertools import chain, pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.taggers.lattice import ALLOWED, LEAST_CHANCE, Lattice, batches_by_length, padded
from extraction.text.tags import TAGS, tagged_runs


def chances_by_listing_every_sequence(scores, transitions):
    weights = Counter()
    total = 0.0
    for tags in product(range(len(TAGS)), repeat=len(scores)):
        moves = list(pairwise((0, *tags, 0)))
        if not all(ALLOWED[move] for move in moves):
            continue
        of_tags = scores[range(len(tags)), tags].sum()
        of_moves = sum(transitions[move] for move in moves)
        weight = np.exp(of_tags + of_moves)
        total += weight
        for first, last in tagged_runs([TAGS[tag] for tag in tags]):
            weights[first, last + 1] += weight
    chances = {name: weight / total for name, weight in weights.items()}
    return {name: chance for name, chance in chances.items() if chance >= LEAST_CHANCE}


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.integers(1, 4), min_size=1, max_size=3), st.integers(0, 1000))
def test_a_names_chance_is_the_sum_over_its_sequences(lengths, seed):
    random = np.random.default_rng(seed)
    scores = [random.normal(0, 2, (length, 5)) for length in lengths]
    transitions = random.normal(0, 1, (5, 5))
    tokens = [list(pairwise(range(length + 1))) for length in lengths]
    candidates = Lattice(padded(scores), lengths, transitions).candidates(tokens)
    for of_text, found in zip(scores, candidates, strict=True):
        expected = chances_by_listing_every_sequence(of_text, transitions)
        assert {name.span: name.confidence for name in found} == pytest.approx(expected)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 40)))
def test_batches_hold_each_row_with_tokens_once(lengths):
    groups = batches_by_length(lengths, 30, np.random.default_rng(0))
    with_tokens = [row for row, length in enumerate(lengths) if length]
    assert sorted(chain.from_iterable(groups)) == with_tokens
