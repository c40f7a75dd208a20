from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.taggers.lattice import ALLOWED, LEAST_CHANCE, Lattice, batches_by_length, padded
from extraction.text.tags import TAGS, tagged_runs


def chances_by_listing_every_sequence(scores, transitions):
    names, total = Counter(), 0.0
    for tags in product(range(len(TAGS)), repeat=len(scores)):
        moves = list(pairwise((0, *tags, 0)))
        if all(ALLOWED[move] for move in moves):
            weight = np.exp(
                scores[range(len(tags)), tags].sum() + sum(transitions[move] for move in moves)
            )
            total += weight
            names.update(
                {
                    (first, last + 1): weight
                    for first, last in tagged_runs([TAGS[tag] for tag in tags])
                }
            )
    return {
        name: weight / total for name, weight in names.items() if weight / total >= LEAST_CHANCE
    }


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(st.integers(1, 4), min_size=1, max_size=3), st.integers(0, 1000))
def test_a_names_chance_is_the_sum_over_its_sequences(lengths, seed):
    random = np.random.default_rng(seed)
    scores, transitions = (
        [random.normal(0, 2, (length, 5)) for length in lengths],
        random.normal(0, 1, (5, 5)),
    )
    tokens = [[(at, at + 1) for at in range(length)] for length in lengths]
    for own, found in zip(
        scores, Lattice(padded(scores), lengths, transitions).candidates(tokens), strict=True
    ):
        assert {each[:2]: each.confidence for each in found} == pytest.approx(
            chances_by_listing_every_sequence(own, transitions)
        )


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 40)))
def test_batches_hold_each_row_with_tokens_once(lengths):
    groups = batches_by_length(lengths, 30, np.random.default_rng(0))
    assert sorted(row for group in groups for row in group) == [
        row for row, length in enumerate(lengths) if length
    ]
