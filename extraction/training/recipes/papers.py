"""`dex` and `sdtr` as printed: every stage that has its input runs, unchecked."""

from extraction.evaluation.scores import score_rows
from extraction.pipeline import Pipeline
from extraction.progress import Progress, part
from extraction.taggers import new_tagger
from extraction.training import language_model
from extraction.training.perplexity_filter import PerplexityFilter
from extraction.training.recipes import NO_KENLM, Stage, TrainingResult, TrainingSet


def train_as_printed(
    training_set: TrainingSet, with_trial: bool, progress: Progress
) -> TrainingResult:
    """Trains on all the labels and, for a trial, once more without the held-out ones."""
    kept, held_out = training_set.split()
    needs_trial = with_trial and bool(held_out)
    middle = 0.5 if needs_trial else 1
    pipeline = _fit(training_set, part(progress, 0, middle))
    stages = [
        Stage("bootstrapping", bool(training_set.unlabelled)),
        Stage("language_model", bool(pipeline.weigher)),
    ]
    result = TrainingResult(pipeline, stages, unlabelled=len(training_set.unlabelled))
    if training_set.dictionary and not pipeline.weigher:
        result.notes.append(NO_KENLM)
    if needs_trial:
        result.trial = _fit(training_set.limited_to(kept), part(progress, middle, 0.95))
        texts = [record.text for record in held_out]
        found = result.trial.candidates(texts, part(progress, 0.95, 1))
        result.held_out_rows = len(held_out)
        result.held_out = score_rows(held_out, found)
    return result


def _fit(training_set: TrainingSet, progress: Progress) -> Pipeline:
    setup = training_set.setup
    records = [*training_set.labelled, *training_set.unlabelled]
    tagger = new_tagger(training_set.tagger, setup).fit(records, progress)
    if training_set.dictionary and language_model.is_installed():
        return Pipeline(tagger, PerplexityFilter.fit(training_set.dictionary, setup))
    return Pipeline(tagger)
