"""A search for better parameters, one at a time, scored on projects that the fit has not seen."""

from collections.abc import Callable, Collection
from dataclasses import replace

from extraction import steps
from extraction.evaluation.scores import Score, score_rows
from extraction.evaluation.splits import at_random, by_project
from extraction.progress import Progress, part
from extraction.training.recipes import Lesson, Outcome

FEWEST_LABELS = 20
_FOLDS = 3
_PENALTIES: dict[str, tuple] = {"c1": (0.0, 0.5), "c2": (0.01, 1.0)}
_STAGES: dict[str, tuple] = {
    "starter": (False,),
    "bootstrapping": (False,),
    "language_model": (False,),
}
_OURS = _STAGES | {"effort": (0.5, 2.0), "least_confidence": (0.3, 0.5)}
_PAPERS: dict[str, dict[str, tuple]] = {
    "dex": {"window": (1, 2, 3, 6), **_PENALTIES},
    "sdtr": {"features": ("style,structure,semantics,knowledge",), **_PENALTIES},
}
Recipe = Callable[[Lesson, bool, Progress], Outcome]


def tuned(lesson: Lesson, follow: Recipe, fixed: Collection[str], progress: Progress) -> Lesson:
    """The lesson with the best parameters found.

    Those named in `fixed` stay as the user set them.
    """
    if len(lesson.labelled) < FEWEST_LABELS:
        return lesson
    others = _PAPERS.get(lesson.tagger, _OURS)
    trials = [
        (name, value) for name, values in others.items() if name not in fixed for value in values
    ]
    share, progress = 1 / (len(trials) + 1), steps.named(progress, steps.TUNING)
    best = _f1(lesson, follow, part(progress, 0, share))
    for done, (name, value) in enumerate(trials, 1):
        parameters = replace(lesson.setup.parameters, **{name: value})
        changed = replace(lesson, setup=replace(lesson.setup, parameters=parameters))
        if (f1 := _f1(changed, follow, part(progress, done * share, (done + 1) * share))) > best:
            lesson, best = changed, f1
    return lesson


def _f1(lesson: Lesson, follow: Recipe, progress: Progress) -> float:
    splits = by_project(lesson.labelled, _FOLDS) or [
        at_random(lesson.labelled, 1 / _FOLDS, seed) for seed in range(_FOLDS)
    ]
    total = Score()
    for done, (train, test) in enumerate(splits):
        share = part(progress, done / len(splits), (done + 1) / len(splits))
        pipeline = follow(lesson.limited_to(train), False, part(share, 0, 0.9)).pipeline
        total += score_rows(
            test,
            [
                pipeline.choose(own)
                for own in pipeline.candidates_by_project(test, part(share, 0.9, 1))
            ],
        )
    return total.f1 or 0
