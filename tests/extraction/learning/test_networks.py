"""The gradients that the networks work out, against the change that a small step makes."""

import numpy as np
import pytest

from extraction.taggers.layers import Pass

head = pytest.importorskip("extraction.taggers.head")
network = pytest.importorskip("extraction.marking.network")
WIDTH = 8
STEP = 1e-6


def vectors(random, tokens):
    return random.integers(-30, 30, (tokens, WIDTH), dtype=np.int8)


def assert_gradients_are_right(scores_of, weights, inputs, fixed=()):
    random = np.random.default_rng(1)
    weights = {name: value.astype(np.float64) for name, value in weights.items()}
    run = Pass(weights, np.random.default_rng(0))
    scores, backward = scores_of(run, inputs)
    slope = random.normal(size=scores.shape)
    backward(slope)
    assert set(run.gradients) == set(weights).difference(fixed)
    for name, gradient in run.gradients.items():
        direction = random.normal(size=gradient.shape)
        moved = weights | {name: weights[name] + STEP * direction}
        change = scores_of(Pass(moved, np.random.default_rng(0)), inputs)[0] - scores
        expected = (change * slope).sum() / STEP
        assert (gradient * direction).sum() == pytest.approx(expected, rel=0.01), name


def test_the_span_taggers_gradients():
    random = np.random.default_rng(0)
    inputs = [vectors(random, tokens) for tokens in (5, 1, 3)]
    assert_gradients_are_right(head.tag_scores, head.new_head(WIDTH), inputs)


def test_the_markers_gradients():
    random = np.random.default_rng(0)
    inputs = [
        network.NetworkInputs(vectors(random, n), vectors(random, 5), (n, 11, 15)) for n in (5, 1)
    ]
    weights = network.new_network(vectors(random, 50), random)
    assert_gradients_are_right(network.mark_scores, weights, inputs, fixed=("centre", "scale"))
