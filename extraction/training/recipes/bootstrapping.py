"""Labels for unlabelled requirements, guessed by the model itself."""

from collections.abc import Sequence
from dataclasses import replace

from extraction.pipeline import Pipeline
from extraction.progress import Progress
from extraction.records import Record

MOST_UNLABELLED = 5000
_MOST_GUESSES = 700
_DOUBTFUL_FROM = 0.3
_DOUBTFUL_TO = 0.7


def guess_labels(pipeline: Pipeline, records: Sequence[Record], progress: Progress) -> list[Record]:
    """Gives the requirements that have no doubtful candidate, with the pipeline's labels.

    It is easiest to be sure that a requirement has no DF, and a model that is fed on those stops
    finding any. So the guesses keep the share of requirements with a DF that the whole pool has.
    """
    sure_with_name = []
    sure_without = []
    with_a_name = 0
    found = pipeline.candidates_by_project(records, progress)
    for record, candidates in zip(records, found, strict=True):
        spans = tuple(chosen.span for chosen in pipeline.choose(candidates))
        if spans:
            with_a_name += 1
        if any(_DOUBTFUL_FROM < candidate.confidence < _DOUBTFUL_TO for candidate in candidates):
            continue
        if spans:
            sure_with_name.append(replace(record, spans=spans))
        else:
            sure_without.append(replace(record, spans=()))
    if not with_a_name:
        return []
    named = sure_with_name[: round(_MOST_GUESSES * with_a_name / len(records))]
    without_a_name = len(records) - with_a_name
    return named + sure_without[: round(len(named) * without_a_name / with_a_name)]
