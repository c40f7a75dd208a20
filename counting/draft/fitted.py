"""Reads and writes what was fitted for the draft: its scorers and their calibration."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from counting.draft.calibration import Calibration, Scale
from counting.draft.scorers import Scorer

FOLDER = Path(__file__).parent / "weights"
_DECIMALS = 3
_MATRICES = ("direct", "hidden", "combine")


def _scorers_file(language: str, marker: str) -> Path:
    return FOLDER / f"scorers-{language}-{marker}.json"


def _calibration_file(marker: str) -> Path:
    return FOLDER / f"calibration-{marker}.json"


@cache
def load_scorers(language: str, marker: str) -> dict[str, Scorer]:
    """Reads, for each stage of the analysis, the scorer that was fitted on this marker's marks."""
    scorers = {}
    for stage, stored in json.loads(_scorers_file(language, marker).read_bytes()).items():
        matrices = [np.array(stored[name], dtype=np.float32) for name in _MATRICES]
        scorers[stage] = Scorer(tuple(stored["features"]), *matrices)
    return scorers


def save_scorers(language: str, marker: str, scorers: Mapping[str, Scorer]) -> None:
    stored = {}
    for stage, scorer in scorers.items():
        matrices = {}
        for name in _MATRICES:
            matrices[name] = getattr(scorer, name).astype(float).round(_DECIMALS).tolist()
        stored[stage] = {"features": scorer.features, **matrices}
    _scorers_file(language, marker).write_text(json.dumps(stored) + "\n")


@cache
def load_calibration(marker: str) -> Calibration:
    stored = json.loads(_calibration_file(marker).read_bytes())
    low, high = stored["spread"]
    return Calibration(Scale(**stored["files"]), Scale(**stored["transactions"]), (low, high))


def save_calibration(marker: str, calibration: Calibration) -> None:
    stored = {
        "files": calibration.files._asdict(),
        "transactions": calibration.transactions._asdict(),
        "spread": calibration.spread,
    }
    _calibration_file(marker).write_text(json.dumps(stored, indent=2) + "\n")
