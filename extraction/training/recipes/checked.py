"""`auto`, `crf` and `encoder`.

Each stage is tried, and kept only where it does no harm on held-out labels.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from extraction import steps
from extraction.evaluation.scores import Score, score_each, score_rows
from extraction.pipeline import Pipeline
from extraction.progress import Progress, part
from extraction.records import Record, Suggestion
from extraction.starter.models import starter_pipeline, starter_records
from extraction.taggers import BlendingTagger, WarmTagger, new_tagger
from extraction.training import language_model
from extraction.training.holdout import ENOUGH_ROWS, falls_short, stable_sample
from extraction.training.judge import NEUTRAL_WEIGHTS, USUAL_WEIGHTS, Judge, are_right
from extraction.training.recipes import NO_KENLM, Lesson, Outcome, Stage
from extraction.training.recipes.bootstrapping import MOST_UNLABELLED, guess_labels

_SAME_CONVENTIONS = (
    0.45  # The starter model's F1 on the labels of a team that marks what its corpus marks.
)
_UNLEARNING = 2.5  # How much more effort it takes where a team marks something else.
_REHEARSED_ROWS = 300
_FEWEST_NAMES = 10
_SHARE_OF_STARTER = 0.4


@dataclass(frozen=True)
class _Attempt:
    tagger: WarmTagger
    judge: Judge
    rehearsal: Sequence[Record] = ()
    """Rows that it keeps learning from, so that a few labels cannot wipe out what it knew."""
    origin: WarmTagger | None = None
    """The starter's tagger, where the team labels as its corpus does."""
    final_effort: float = 0.4
    found: Sequence[Sequence[Suggestion]] = ()
    scores: Sequence[Score] = ()
    """One for each held-out row, as `found` has."""

    @property
    def f1(self) -> float | None:
        return sum(self.scores, Score()).f1

    @property
    def pipeline(self) -> Pipeline:
        """What would serve: the tagger part of the way back to its origin.

        Labels narrow a tagger to their own projects. Held-out rows cannot show that, for they come
        from the same projects.
        """
        tagger = self.tagger
        if isinstance(tagger, BlendingTagger) and isinstance(self.origin, BlendingTagger):
            tagger = tagger.blend(self.origin, _SHARE_OF_STARTER)
        return Pipeline(tagger, self.judge)


class _Recipe:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.parameters = lesson, lesson.setup.parameters
        self.kept, self.held_out = lesson.split()
        self.names = lesson.limited_to(self.kept).names
        self.texts = [record.text for record in self.held_out]
        self.stages: list[Stage] = []

    def first_fit(self, progress: Progress) -> _Attempt:
        tagger, language = self.lesson.tagger, self.lesson.setup.language
        blank = cast(WarmTagger, new_tagger(tagger, self.lesson.setup))
        afresh = _Attempt(blank, Judge(NEUTRAL_WEIGHTS).knowing(self.names))
        if not self.lesson.has_a_start:
            self.stages.append(Stage("starter", False))
            return self._taught(afresh, self.kept, progress)

        starter = starter_pipeline(language, tagger, part(progress, 0, 0.2))
        started = blank.load(starter.tagger.save())
        if self._labels_alike(starter, part(progress, 0.2, 0.4)):
            rehearsal = stable_sample(starter_records(language), _REHEARSED_ROWS)
            judge = Judge(USUAL_WEIGHTS[tagger, language]).knowing(self.names)
            alike = _Attempt(started, judge, rehearsal, origin=started)
            with_it = self._taught(alike, self.kept, part(progress, 0.4, 1))
            self.stages.append(Stage("starter", True, with_it.f1))
            return with_it

        unlike = replace(afresh, tagger=started, final_effort=1)
        with_it = self._taught(unlike, self.kept, part(progress, 0.4, 0.7), _UNLEARNING)
        without = self._taught(afresh, self.kept, part(progress, 0.7, 1))
        # Held-out rows share their names with the rest, which hides what the starter is worth in a
        # new project.
        hurts = falls_short(with_it.scores, without.scores)
        self.stages.append(Stage("starter", not hurts, with_it.f1, without.f1))
        return without if hurts else with_it

    def add_language_model(self, best: _Attempt) -> _Attempt:
        possible = (
            language_model.is_installed()
            and len(set(self.names)) >= _FEWEST_NAMES
            and self.held_out
        )
        if not (self.parameters.language_model and possible):
            self.stages.append(Stage("language_model", False))
            return best
        with_it = replace(
            best, judge=best.judge.with_language_model(self.names, self.parameters.order)
        )
        return self._keep_better("language_model", self._scored(with_it), best)

    def bootstrap(self, best: _Attempt, progress: Progress) -> _Attempt:
        possible = self.parameters.bootstrapping and self.held_out
        pool = stable_sample(self.lesson.unlabelled, MOST_UNLABELLED) if possible else []
        guesses = guess_labels(best.pipeline, pool, part(progress, 0, 0.5))
        if not guesses:
            self.stages.append(Stage("bootstrapping", False))
            return best
        labels = self.kept * (2 if len(self.kept) < len(guesses) / 2 else 1)
        with_it = self._taught(best, [*labels, *guesses], part(progress, 0.5, 1), effort=0.7)
        return self._keep_better(
            "bootstrapping", replace(with_it, rehearsal=[*best.rehearsal, *guesses[::2]]), best
        )

    def finish(self, best: _Attempt, progress: Progress) -> Pipeline:
        """The held-out rows calibrate the judge.

        Then the tagger learns them too, thrice over to catch up.
        """
        if not self.held_out:
            return best.pipeline
        names, evidence = self.lesson.names, best.judge.evidence(self.texts, best.found)
        judge = best.judge.calibrated(evidence, are_right(self.held_out, best.found)).knowing(names)
        if judge.name_model:
            judge = judge.with_language_model(names, self.parameters.order)
        records = [*self.kept, *self.held_out * 3, *best.rehearsal]
        tagger = best.tagger.fit(records, progress, best.final_effort * self.parameters.effort)
        return replace(best, tagger=tagger, judge=judge).pipeline

    def _labels_alike(self, starter: Pipeline, progress: Progress) -> bool:
        sample = stable_sample(self.kept, _REHEARSED_ROWS)
        if sum(len(record.names) for record in sample) < ENOUGH_ROWS:
            return True
        found = [
            starter.choose(own)
            for own in starter.candidates([record.text for record in sample], progress)
        ]
        return (score_rows(sample, found).f1 or 0) >= _SAME_CONVENTIONS

    def _taught(
        self, start: _Attempt, records: Sequence[Record], progress: Progress, effort: float = 1
    ) -> _Attempt:
        tagger, effort = start.tagger, effort * self.parameters.effort
        if records:
            tagger = tagger.fit([*records, *start.rehearsal], part(progress, 0, 0.9), effort)
        taught = replace(start, tagger=tagger)
        found = taught.pipeline.tagger.predict(self.texts, part(progress, 0.9, 1))
        return self._scored(replace(taught, found=found))

    def _scored(self, attempt: _Attempt) -> _Attempt:
        chosen = [
            Pipeline(attempt.tagger).choose(own)
            for own in attempt.judge.weigh(self.texts, attempt.found)
        ]
        return replace(attempt, scores=score_each(self.held_out, chosen))

    def _keep_better(self, stage: str, with_it: _Attempt, without: _Attempt) -> _Attempt:
        """F1 is None where there was nothing to find and nothing was found, which is no fault."""
        kept = with_it.f1 is None or (without.f1 is not None and with_it.f1 >= without.f1)
        self.stages.append(Stage(stage, kept, with_it.f1, without.f1))
        return with_it if kept else without


def follow(lesson: Lesson, with_trial: bool, progress: Progress) -> Outcome:
    recipe = _Recipe(lesson)
    best = recipe.add_language_model(recipe.first_fit(part(progress, 0, 0.45)))
    best = recipe.bootstrap(best, steps.named(part(progress, 0.45, 0.8), steps.BOOTSTRAPPING))
    kept = {stage.name for stage in recipe.stages if stage.kept}
    return Outcome(
        recipe.finish(best, part(progress, 0.8, 1)),
        recipe.stages,
        best.pipeline if with_trial and recipe.held_out else None,
        len(recipe.held_out),
        sum(best.scores, Score()),
        unlabelled=min(len(lesson.unlabelled), MOST_UNLABELLED) if "bootstrapping" in kept else 0,
        starter=len(starter_records(lesson.setup.language)) if "starter" in kept else 0,
        notes=[NO_KENLM]
        if recipe.parameters.language_model and not language_model.is_installed()
        else [],
    )
