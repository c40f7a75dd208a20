"""`dex` and `sdtr` as printed: every stage that has its input runs, unchecked."""

from extraction.evaluation.scores import score_rows
from extraction.pipeline import Pipeline
from extraction.progress import Progress, part
from extraction.taggers import new_tagger
from extraction.training import language_model
from extraction.training.perplexity_filter import PerplexityFilter
from extraction.training.recipes import NO_KENLM, Lesson, Outcome, Stage


def follow(lesson: Lesson, with_trial: bool, progress: Progress) -> Outcome:
    kept, held_out = lesson.split() if with_trial else (lesson.labelled, [])
    middle = 0.5 if held_out else 1
    pipeline = _fit(lesson, part(progress, 0, middle))
    stages = [
        Stage("bootstrapping", bool(lesson.unlabelled)),
        Stage("language_model", bool(pipeline.weigher)),
    ]
    outcome = Outcome(pipeline, stages, unlabelled=len(lesson.unlabelled))
    if lesson.dictionary and not pipeline.weigher:
        outcome.notes.append(NO_KENLM)
    if held_out:
        outcome.trial = _fit(lesson.limited_to(kept), part(progress, middle, 0.95))
        found = outcome.trial.candidates(
            [record.text for record in held_out], part(progress, 0.95, 1)
        )
        outcome.held_out_rows, outcome.held_out = len(held_out), score_rows(held_out, found)
    return outcome


def _fit(lesson: Lesson, progress: Progress) -> Pipeline:
    tagger = new_tagger(lesson.tagger, lesson.setup).fit(
        [*lesson.labelled, *lesson.unlabelled], progress
    )
    filtering = lesson.dictionary and language_model.is_installed()
    return Pipeline(
        tagger, PerplexityFilter.fit(lesson.dictionary, lesson.setup) if filtering else None
    )
