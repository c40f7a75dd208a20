"""Fits the scorers on specifications that the marker had not seen when it marked them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from counting.draft.analysis import STAGES, Analysis
from counting.draft.fitting.truth import RightAnswers, Truth
from counting.draft.phrases import MarkedStatement
from counting.draft.scorers import Scorer, feature_table
from extraction.odds import sigmoid
from extraction.starter.specifications import Specification
from extraction.taggers.optimiser import Optimiser
from extraction.text.languages.base import Language

_UNITS = 8
_MEMBERS = 4  # A scorer is the mean of this many fits, which is steadier than any one.
_MOST_ROWS = 15_000
_DIRECT_PENALTY = 2.0
_HIDDEN_PENALTY = 3.0
_RATE = 0.1
_STEPS = 300
_FIRST_SPREAD = 0.2  # Of the random weights that a fit starts from.
_LEAST_DEVIATION = 0.3  # So that a rare feature is not scaled up without limit.


class _Member(NamedTuple):
    """The weights of one fit, named as those of a `Scorer`."""

    direct: np.ndarray
    hidden: np.ndarray
    combine: np.ndarray


def fit_scorers(
    marked: Sequence[tuple[Specification, Sequence[MarkedStatement]]], language: Language
) -> dict[str, Scorer]:
    """Fits the stages in order, since each one's features rest on the scorers before it."""
    scorers: dict[str, Scorer] = {}
    analyses = []
    truths = []
    for specification, statements in marked:
        analysis = Analysis(statements, language, scorers)
        analyses.append(analysis)
        truths.append(Truth(analysis, specification))

    for stage in STAGES:
        by_document = [getattr(analysis, f"{stage}_features") for analysis in analyses]
        names = tuple(by_document[0])
        tables = [feature_table(features, names) for features in by_document]
        answers = [getattr(truth, stage)() for truth in truths]
        members = [_fit_member(tables, answers, seed) for seed in range(_MEMBERS)]
        scorers[stage] = _mean_scorer(names, members)
    return scorers


def _mean_scorer(features: tuple[str, ...], members: Sequence[_Member]) -> Scorer:
    """Makes one scorer whose log odds are the mean of the members'."""
    return Scorer(
        features,
        direct=np.mean([member.direct for member in members], axis=0),
        hidden=np.hstack([member.hidden for member in members]),
        combine=np.hstack([member.combine for member in members]) / len(members),
    )


def _fit_member(
    tables: Sequence[np.ndarray], answers: Sequence[RightAnswers], seed: int
) -> _Member:
    """Fits on half the documents. Seeds 0 and 1 take the two halves of one shuffle, and so on."""
    shuffle, half = divmod(seed, 2)
    random = np.random.default_rng(shuffle)
    documents = random.permutation(len(tables))[half::2]
    table = np.concatenate([tables[document] for document in documents])
    right = np.concatenate([answers[document].right for document in documents])
    is_used = np.concatenate([answers[document].is_used for document in documents])
    rows = random.permutation(np.flatnonzero(is_used))[:_MOST_ROWS]

    standardise = _standardising_matrix(table[rows])
    direct, hidden, combine = _minimise(table[rows] @ standardise, right[rows], seed)
    return _Member(standardise @ direct, standardise @ hidden, combine)


def _standardising_matrix(table: np.ndarray) -> np.ndarray:
    """Gives the matrix that centres and scales the features, so that they share a penalty fairly.

    The last column stays the constant.
    """
    matrix = np.diag(1 / table.std(axis=0).clip(min=_LEAST_DEVIATION))
    matrix[-1] = -table.mean(axis=0) * matrix.diagonal()
    matrix[-1, -1] = 1
    return matrix


def _minimise(inputs: np.ndarray, right: np.ndarray, seed: int) -> _Member:
    """Finds the weights with the least penalised log loss."""
    random = np.random.default_rng(seed)
    direct = np.zeros(inputs.shape[1])
    hidden = random.normal(0, _FIRST_SPREAD, (len(direct), _UNITS))
    combine = random.normal(0, _FIRST_SPREAD, _UNITS)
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
    return _Member(direct, hidden, combine)
