"""The small network that learns on top of the frozen encoder.

It is a projection, then an LSTM each way, then a score for each tag.
"""

from collections.abc import Callable, Sequence

import numpy as np

from extraction.taggers.layers import Pass, Weights, gelu, new_linear
from extraction.taggers.lstm import both_ways, new_lstms
from extraction.taggers.vectors import as_floats
from extraction.text.tags import TAGS

_WIDTH = 128
_MEMORY = 64


def new_head(width: int) -> Weights:
    """Gives the first weights of a head on vectors of this width."""
    random = np.random.default_rng(0)
    return (
        new_linear("project", width, _WIDTH, random)
        | new_lstms(_WIDTH, _MEMORY, random)
        | new_linear("score", 2 * _MEMORY, len(TAGS), random)
    )


def tag_scores(
    run: Pass, vectors: Sequence[np.ndarray]
) -> tuple[np.ndarray, Callable[[np.ndarray], None]]:
    """Gives a padded batch of scores, and a function that takes their gradient back."""
    inputs, _ = run.dropout(as_floats(vectors))
    tokens, learn_projection = run.first_linear("project", inputs)
    tokens, through_gelu = gelu(tokens)
    tokens, through_token_dropout = run.dropout(tokens)
    states, through_lstms = both_ways(run, tokens, list(map(len, vectors)))
    states, through_state_dropout = run.dropout(states)
    scores, through_scoring = run.linear("score", states)

    def backward(slope: np.ndarray) -> None:
        at_states = through_state_dropout(through_scoring(slope))
        at_tokens = through_token_dropout(through_lstms(at_states))
        learn_projection(through_gelu(at_tokens))

    return scores, backward
