"""Scores, splits and the papers' experiments."""

from extraction.evaluation.scores import Score, score_distinct, score_names, score_rows

__all__ = ["Score", "score_distinct", "score_names", "score_rows"]
