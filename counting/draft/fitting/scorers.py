"""Fits the scorers on specifications that the marker had not seen when it marked them."""

from collections.abc import Sequence

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from counting.draft.analysis import STAGES, Analysis
from counting.draft.fitting.truth import Truth
from counting.draft.phrases import MarkedStatement
from counting.draft.scorers import Scorer, as_table
from extraction.starter.specifications import Specification
from extraction.text.languages.base import Language

_UNITS = 8
_MEMBERS = 4
_MOST_ROWS = 15_000
_DIRECT_PENALTY = 2.0
_HIDDEN_PENALTY = 3.0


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
    inputs = torch.tensor(table[rows] @ standardise, dtype=torch.float32)
    direct, hidden, combine = _minimise(
        inputs, torch.tensor(right[rows], dtype=torch.float32), seed
    )
    return standardise @ direct, standardise @ hidden, combine


def _minimise(inputs: torch.Tensor, right: torch.Tensor, seed: int) -> list[np.ndarray]:
    torch.manual_seed(seed)
    direct = torch.zeros(inputs.shape[1], requires_grad=True)
    hidden = (0.2 * torch.randn(inputs.shape[1], _UNITS)).requires_grad_()
    combine = (0.2 * torch.randn(_UNITS)).requires_grad_()
    weights = [direct, hidden, combine]
    optimiser = torch.optim.LBFGS(
        weights, max_iter=60, history_size=10, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        log_odds = inputs @ direct + (inputs @ hidden).relu() @ combine
        total = binary_cross_entropy_with_logits(log_odds, right, reduction="sum")
        total += _DIRECT_PENALTY * direct[:-1].square().sum()
        total += _HIDDEN_PENALTY * (hidden.square().sum() + combine.square().sum())
        total.backward()
        return total

    optimiser.step(loss)
    return [each.detach().numpy() for each in weights]
