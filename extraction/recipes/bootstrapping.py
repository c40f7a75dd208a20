"""Labels for unlabelled requirements, guessed by the model itself."""

from collections.abc import Sequence
from dataclasses import replace

from extraction.holdout import text_hash
from extraction.pipeline import Pipeline
from extraction.progress import Progress
from extraction.records import Record

MOST_UNLABELLED = 3000
_MOST_GUESSES = 500


def sample_unlabelled(records: Sequence[Record]) -> list[Record]:
    """By hash, so that the next retrain takes the same rows and finds their vectors in the cache."""
    return sorted(records, key=lambda record: text_hash(record.text))[:MOST_UNLABELLED]


def guess_labels(pipeline: Pipeline, records: Sequence[Record], progress: Progress) -> list[Record]:
    found = pipeline.candidates_by_project(records, progress)
    sure = [
        replace(record, spans=tuple(each.span for each in pipeline.choose(own)))
        for record, own in zip(records, found, strict=True)
        if all(abs(each.confidence - 0.5) > 0.2 for each in own)
    ]
    return sure[:_MOST_GUESSES]
