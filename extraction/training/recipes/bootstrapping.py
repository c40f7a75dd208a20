"""Labels for unlabelled requirements, guessed by the model itself."""

from collections.abc import Sequence
from dataclasses import replace

from extraction.pipeline import Pipeline
from extraction.progress import Progress
from extraction.records import Record

MOST_UNLABELLED = 5000
_MOST_GUESSES = 700
_DOUBTFUL = (0.3, 0.7)


def guess_labels(pipeline: Pipeline, records: Sequence[Record], progress: Progress) -> list[Record]:
    """The requirements that have no doubtful candidate, with the pipeline's labels.

    It is easiest to be sure that a requirement has no DF, and a model that is fed on those stops
    finding any. So the guesses keep the share of requirements with a DF that the whole pool has.
    """
    sure: dict[bool, list[Record]] = {True: [], False: []}
    with_a_name = 0
    for record, candidates in zip(
        records, pipeline.candidates_by_project(records, progress), strict=True
    ):
        spans = tuple(each.span for each in pipeline.choose(candidates))
        with_a_name += bool(spans)
        if not any(_DOUBTFUL[0] < each.confidence < _DOUBTFUL[1] for each in candidates):
            sure[bool(spans)].append(replace(record, spans=spans))
    if not with_a_name:
        return []
    named = sure[True][: round(_MOST_GUESSES * with_a_name / len(records))]
    return named + sure[False][: round(len(named) * (len(records) - with_a_name) / with_a_name)]
