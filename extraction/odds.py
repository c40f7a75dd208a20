"""Between chances and log odds."""

import numpy as np


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))


def logit(chances: np.ndarray, margin: float = 0.01) -> np.ndarray:
    """The log odds. A chance counts as no nearer to 0 or 1 than the margin."""
    inside = np.clip(chances, margin, 1 - margin)
    return np.log(inside / (1 - inside))
