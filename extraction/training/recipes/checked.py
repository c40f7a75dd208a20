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
from extraction.training.calibrator import NEUTRAL_WEIGHTS, Calibrator, are_right, usual_weights
from extraction.training.holdout import ENOUGH_ROWS, falls_short, stable_sample
from extraction.training.recipes import NO_KENLM, Stage, TrainingResult, TrainingSet
from extraction.training.recipes.bootstrapping import MOST_UNLABELLED, guess_labels

# If the starter model reaches this F1 on a team's labels, they mark what its corpus marks.
_SAME_CONVENTIONS = 0.45
_UNLEARNING = 2.5  # How much more effort it takes where a team marks something else.
_REHEARSED_ROWS = 300
_FEWEST_NAMES = 10
_SHARE_OF_STARTER = 0.4
_BOOTSTRAPPING_EFFORT = 0.7
_HELD_OUT_REPEATS = 3  # So that they catch up with the rows that were learned from the start.


@dataclass(frozen=True)
class _Attempt:
    """A tagger and a calibrator, with how they did on the held-out rows."""

    tagger: WarmTagger
    calibrator: Calibrator
    rehearsal: Sequence[Record] = ()
    """Rows that it keeps learning from, so that a few labels cannot wipe out what it knew."""
    origin: WarmTagger | None = None
    """The starter's tagger, where the team labels as its corpus does."""
    final_effort: float = 0.4
    """For the last fit, in which the tagger learns the held-out rows too."""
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
        return Pipeline(tagger, self.calibrator)


class _Recipe:
    """Tries each stage on one training set, and notes in `stages` what came of it."""

    def __init__(self, training_set: TrainingSet) -> None:
        self.training_set = training_set
        self.parameters = training_set.setup.parameters
        self.kept, self.held_out = training_set.split()
        self.names = training_set.limited_to(self.kept).names
        self.texts = [record.text for record in self.held_out]
        self.stages: list[Stage] = []

    def first_fit(self, progress: Progress) -> _Attempt:
        """Fits the tagger from the starter model, or afresh if that is absent or does harm."""
        tagger = self.training_set.tagger
        language = self.training_set.setup.language
        blank = cast(WarmTagger, new_tagger(tagger, self.training_set.setup))
        afresh = _Attempt(blank, Calibrator(NEUTRAL_WEIGHTS).knowing(self.names))
        if not self.training_set.uses_starter:
            self.stages.append(Stage("starter", False))
            return self._fit(afresh, self.kept, progress)

        starter = starter_pipeline(language, tagger, part(progress, 0, 0.2))
        started = blank.load(starter.tagger.save())
        if self._labels_alike(starter, part(progress, 0.2, 0.4)):
            rehearsal = stable_sample(starter_records(language), _REHEARSED_ROWS)
            calibrator = Calibrator(usual_weights(tagger, language)).knowing(self.names)
            alike = _Attempt(started, calibrator, rehearsal, origin=started)
            with_it = self._fit(alike, self.kept, part(progress, 0.4, 1))
            self.stages.append(Stage("starter", True, with_it.f1))
            return with_it

        unlike = replace(afresh, tagger=started, final_effort=1)
        with_it = self._fit(unlike, self.kept, part(progress, 0.4, 0.7), _UNLEARNING)
        without = self._fit(afresh, self.kept, part(progress, 0.7, 1))
        # Held-out rows share their names with the rest, which hides what the starter is worth in a
        # new project.
        hurts = falls_short(with_it.scores, without.scores)
        self.stages.append(Stage("starter", not hurts, with_it.f1, without.f1))
        return without if hurts else with_it

    def add_language_model(self, best: _Attempt) -> _Attempt:
        """Tries the calibrator with a language model of the team's names."""
        has_names = len(set(self.names)) >= _FEWEST_NAMES
        possible = language_model.is_installed() and has_names and self.held_out
        if not (self.parameters.language_model and possible):
            self.stages.append(Stage("language_model", False))
            return best
        calibrator = best.calibrator.with_language_model(self.names, self.parameters.order)
        with_it = self._scored(replace(best, calibrator=calibrator))
        return self._keep_better("language_model", with_it, best)

    def bootstrap(self, best: _Attempt, progress: Progress) -> _Attempt:
        """Tries training on, with the model's own labels for unlabelled requirements."""
        possible = self.parameters.bootstrapping and self.held_out
        pool = stable_sample(self.training_set.unlabelled, MOST_UNLABELLED) if possible else []
        guesses = guess_labels(best.pipeline, pool, part(progress, 0, 0.5))
        if not guesses:
            self.stages.append(Stage("bootstrapping", False))
            return best
        labels = self.kept
        if len(labels) < len(guesses) / 2:
            labels = labels * 2  # Or the guesses would drown them.
        records = [*labels, *guesses]
        with_it = self._fit(best, records, part(progress, 0.5, 1), _BOOTSTRAPPING_EFFORT)
        with_it = replace(with_it, rehearsal=[*best.rehearsal, *guesses[::2]])
        return self._keep_better("bootstrapping", with_it, best)

    def finish(self, best: _Attempt, progress: Progress) -> Pipeline:
        """Calibrates on the held-out rows. Then the tagger learns them too."""
        if not self.held_out:
            return best.pipeline
        names = self.training_set.names
        evidence = best.calibrator.evidence(self.texts, best.found)
        right = are_right(self.held_out, best.found)
        calibrator = best.calibrator.calibrated(evidence, right).knowing(names)
        if calibrator.name_model:
            calibrator = calibrator.with_language_model(names, self.parameters.order)
        records = [*self.kept, *self.held_out * _HELD_OUT_REPEATS, *best.rehearsal]
        tagger = best.tagger.fit(records, progress, best.final_effort * self.parameters.effort)
        return replace(best, tagger=tagger, calibrator=calibrator).pipeline

    def _labels_alike(self, starter: Pipeline, progress: Progress) -> bool:
        """Says whether the team labels as the starter corpus does, or has too few to tell."""
        sample = stable_sample(self.kept, _REHEARSED_ROWS)
        if sum(len(record.names) for record in sample) < ENOUGH_ROWS:
            return True
        candidates = starter.candidates([record.text for record in sample], progress)
        found = list(map(starter.choose, candidates))
        return (score_rows(sample, found).f1 or 0) >= _SAME_CONVENTIONS

    def _fit(
        self, start: _Attempt, records: Sequence[Record], progress: Progress, effort: float = 1
    ) -> _Attempt:
        """Trains on from an attempt, and scores the result on the held-out rows."""
        tagger = start.tagger
        effort *= self.parameters.effort
        if records:
            tagger = tagger.fit([*records, *start.rehearsal], part(progress, 0, 0.9), effort)
        fitted = replace(start, tagger=tagger)
        found = fitted.pipeline.tagger.predict(self.texts, part(progress, 0.9, 1))
        return self._scored(replace(fitted, found=found))

    def _scored(self, attempt: _Attempt) -> _Attempt:
        """Gives the attempt its scores, from what its tagger found in the held-out rows."""
        weighed = attempt.calibrator.weigh(self.texts, attempt.found)
        chosen = list(map(Pipeline(attempt.tagger).choose, weighed))
        return replace(attempt, scores=score_each(self.held_out, chosen))

    def _keep_better(self, stage: str, with_it: _Attempt, without: _Attempt) -> _Attempt:
        """Keeps a stage unless it lowers F1. That is None if there was nothing to find or found."""
        kept = with_it.f1 is None or (without.f1 is not None and with_it.f1 >= without.f1)
        self.stages.append(Stage(stage, kept, with_it.f1, without.f1))
        return with_it if kept else without


def train_with_checks(
    training_set: TrainingSet, with_trial: bool, progress: Progress
) -> TrainingResult:
    """Trains a pipeline stage by stage, and keeps each stage that the held-out labels allow."""
    recipe = _Recipe(training_set)
    best = recipe.first_fit(part(progress, 0, 0.45))
    best = recipe.add_language_model(best)
    best = recipe.bootstrap(best, steps.named(part(progress, 0.45, 0.8), steps.BOOTSTRAPPING))
    kept = {stage.name for stage in recipe.stages if stage.kept}
    result = TrainingResult(
        recipe.finish(best, part(progress, 0.8, 1)),
        recipe.stages,
        held_out_rows=len(recipe.held_out),
        held_out=sum(best.scores, Score()),
    )
    if with_trial and recipe.held_out:
        result.trial = best.pipeline
    if "bootstrapping" in kept:
        result.unlabelled = min(len(training_set.unlabelled), MOST_UNLABELLED)
    if "starter" in kept:
        result.starter = len(starter_records(training_set.setup.language))
    if recipe.parameters.language_model and not language_model.is_installed():
        result.notes.append(NO_KENLM)
    return result
