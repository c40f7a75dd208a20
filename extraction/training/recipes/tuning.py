"""A search for better parameters, one at a time, scored on projects that the fit has not seen."""

from collections.abc import Callable, Collection
from dataclasses import replace

from extraction import steps
from extraction.evaluation.scores import Score, score_rows
from extraction.evaluation.splits import at_random, by_project
from extraction.progress import Progress, part
from extraction.training.recipes import TrainingResult, TrainingSet

FEWEST_LABELS = 20
_FOLDS = 3
_PENALTIES: dict[str, tuple] = {"c1": (0.0, 0.5), "c2": (0.01, 1.0)}
_STAGES: dict[str, tuple] = {
    "starter": (False,),
    "bootstrapping": (False,),
    "language_model": (False,),
}
_VALUES_FOR_OURS = _STAGES | {"effort": (0.5, 2.0), "least_confidence": (0.3, 0.5)}
_VALUES_FOR_PAPERS: dict[str, dict[str, tuple]] = {
    "dex": {"window": (1, 2, 3, 6), **_PENALTIES},
    "sdtr": {"features": ("style,structure,semantics,knowledge",), **_PENALTIES},
}
Recipe = Callable[[TrainingSet, bool, Progress], TrainingResult]


def tuned(
    training_set: TrainingSet, recipe: Recipe, fixed: Collection[str], progress: Progress
) -> TrainingSet:
    """Gives the training set with the best parameters found.

    Those named in `fixed` stay as the user set them.
    """
    if len(training_set.labelled) < FEWEST_LABELS:
        return training_set
    values_to_try = _VALUES_FOR_PAPERS.get(training_set.tagger, _VALUES_FOR_OURS)
    trials = []
    for name, values in values_to_try.items():
        if name not in fixed:
            trials += [(name, value) for value in values]
    share = 1 / (len(trials) + 1)
    progress = steps.named(progress, steps.TUNING)
    best = _cross_validated_f1(training_set, recipe, part(progress, 0, share))
    for done, (name, value) in enumerate(trials, 1):
        parameters = replace(training_set.setup.parameters, **{name: value})
        changed = replace(training_set, setup=replace(training_set.setup, parameters=parameters))
        f1 = _cross_validated_f1(changed, recipe, part(progress, done * share, (done + 1) * share))
        if f1 > best:
            training_set = changed
            best = f1
    return training_set


def _cross_validated_f1(training_set: TrainingSet, recipe: Recipe, progress: Progress) -> float:
    splits = by_project(training_set.labelled, _FOLDS)
    if not splits:
        splits = [at_random(training_set.labelled, 1 / _FOLDS, seed) for seed in range(_FOLDS)]
    total = Score()
    for done, (train, test) in enumerate(splits):
        share = part(progress, done / len(splits), (done + 1) / len(splits))
        pipeline = recipe(training_set.limited_to(train), False, part(share, 0, 0.9)).pipeline
        candidates = pipeline.candidates_by_project(test, part(share, 0.9, 1))
        total += score_rows(test, list(map(pipeline.choose, candidates)))
    return total.f1 or 0
