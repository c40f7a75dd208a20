"""Fits the scorers on specifications that the marker had not seen when it marked them."""

from collections.abc import Sequence

import numpy as np

from counting.draft.analysis import STAGES, Analysis
from counting.draft.fitting.truth import Truth
from counting.draft.phrases import MarkedStatement
from counting.draft.scorers import Scorer, as_table
from extraction.odds import sigmoid
from extraction.starter.specifications import Specification
from extraction.taggers.optimiser import Optimiser
from extraction.text.languages.base import Language

_UNITS = 8
_MEMBERS = 4
_MOST_ROWS = 15_000
_DIRECT_PENALTY = 2.0
_HIDDEN_PENALTY = 3.0
_RATE = 0.1
_STEPS = 300


def fit_scorers(
    marked: Sequence[tuple[Specification, Sequence[MarkedStatement]]], language: Language
) -> dict[str, Scorer]:
    """Fits the stages in order, since each one's features rest on the scorers before it."""
    scorers: dict[str, Scorer] = {}
    analyses = [Analysis(statements, language, scorers) for _, statements in marked]
    truths = [Truth(analysis, own) for analysis, (own, _) in zip(analyses, marked, strict=True)]
    for stage in STAGES:
        features = [getattr(analysis, f"{stage}_features") for analysis in analyses]
        names = tuple(features[0])
        tables = [as_table(own, names) for own in features]
        answers = [getattr(truth, stage)() for truth in truths]
        members = [_fit(tables, answers, seed) for seed in range(_MEMBERS)]
        direct, hidden, combine = zip(*members, strict=True)
        scorers[stage] = Scorer(
            names, np.mean(direct, axis=0), np.hstack(hidden), np.hstack(combine) / _MEMBERS
        )
    return scorers


def _fit(
    tables: Sequence[np.ndarray], answers: Sequence[tuple[np.ndarray, np.ndarray]], seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One member of a scorer, from half the documents. The members' mean is steadier than any."""
    random = np.random.default_rng(seed // 2)
    chosen = random.permutation(len(tables))[seed % 2 :: 2]
    table = np.concatenate([tables[at] for at in chosen])
    right = np.concatenate([answers[at][0] for at in chosen])
    counts = np.concatenate([answers[at][1] for at in chosen])
    rows = random.permutation(np.flatnonzero(counts))[:_MOST_ROWS]

    # Centred and scaled features share one penalty fairly. The last column stays the constant.
    standardise = np.diag(1 / table[rows].std(axis=0).clip(min=0.3))
    standardise[-1] = -table[rows].mean(axis=0) * standardise.diagonal()
    standardise[-1, -1] = 1
    direct, hidden, combine = _minimise(table[rows] @ standardise, right[rows], seed)
    return standardise @ direct, standardise @ hidden, combine


def _minimise(
    inputs: np.ndarray, right: np.ndarray, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Gives the direct, hidden and combining weights with the least penalised log loss."""
    random = np.random.default_rng(seed)
    direct = np.zeros(inputs.shape[1])
    hidden = random.normal(0, 0.2, (len(direct), _UNITS))
    combine = random.normal(0, 0.2, _UNITS)
    direct_penalties = np.full(len(direct), _DIRECT_PENALTY)
    direct_penalties[-1] = 0  # The constant.
    weights = {"direct": direct, "hidden": hidden, "combine": combine}
    optimiser = Optimiser(weights, _RATE, _STEPS, weight_decay=0)
    for _ in range(_STEPS):
        units = np.maximum(inputs @ hidden, 0)
        errors = sigmoid(inputs @ direct + units @ combine) - right
        at_units = np.outer(errors, combine) * (units > 0)
        gradients = {
            "direct": errors @ inputs + 2 * direct_penalties * direct,
            "hidden": inputs.T @ at_units + 2 * _HIDDEN_PENALTY * hidden,
            "combine": errors @ units + 2 * _HIDDEN_PENALTY * combine,
        }
        optimiser.step(gradients)
    return direct, hidden, combine
