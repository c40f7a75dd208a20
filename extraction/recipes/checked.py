"""`auto`, `crf` and `encoder`: each stage is tried, and kept only where it does no harm on held-out labels."""

from collections.abc import Sequence
from dataclasses import dataclass

from extraction import language_model, steps
from extraction.evaluation.scores import Score, score_each
from extraction.holdout import ENOUGH_ROWS, falls_short
from extraction.judge import USUAL_WEIGHTS, Judge, are_right
from extraction.pipeline import Pipeline
from extraction.progress import Progress, part
from extraction.recipes import NO_KENLM, Lesson, Outcome, Stage
from extraction.recipes.bootstrapping import guess_labels, sample_unlabelled
from extraction.records import Record, Suggestion
from extraction.starter.models import starter_pipeline, starter_records
from extraction.taggers import Tagger, new_tagger

# Below this F1 the starter model disagrees with the team enough to be worth the cost of a fit without it.
_DOUBT_THE_STARTER = 0.5
_FEWEST_NAMES = 10


@dataclass(frozen=True)
class _Attempt:
    tagger: Tagger
    judge: Judge
    found: list[list[Suggestion]]
    scores: list[Score]

    @property
    def f1(self) -> float | None:
        return sum(self.scores, Score()).f1


class _Recipe:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.parameters = lesson, lesson.setup.parameters
        self.kept, self.held_out = lesson.split()
        self.texts = [record.text for record in self.held_out]
        self.stages: list[Stage] = []
        self.rehearsal: list[Record] = []

    def attempt(self, tagger: Tagger, judge: Judge, progress: Progress) -> _Attempt:
        return self.judged(tagger, judge, tagger.predict(self.texts, progress))

    def judged(self, tagger: Tagger, judge: Judge, found: list[list[Suggestion]]) -> _Attempt:
        chosen = [Pipeline(tagger).choose(own) for own in judge.weigh(self.texts, found)]
        return _Attempt(tagger, judge, found, score_each(self.held_out, chosen))

    def taught(self, tagger: Tagger, judge: Judge, records: Sequence[Record], progress: Progress) -> _Attempt:
        fitted = tagger.fit([*records, *self.rehearsal], part(progress, 0, 0.9)) if records else tagger
        return self.attempt(fitted, judge, part(progress, 0.9, 1))

    def keep_better(self, stage: str, with_it: _Attempt, without: _Attempt) -> _Attempt:
        kept = (with_it.f1 or 0) >= (without.f1 or 0)
        self.stages.append(Stage(stage, kept, with_it.f1, without.f1))
        return with_it if kept else without

    def names(self, records: Sequence[Record]) -> list[str]:
        return [*self.lesson.dictionary, *(name for record in records for name in record.names)]

    def first_fit(self, progress: Progress) -> _Attempt:
        blank = new_tagger(self.lesson.tagger, self.lesson.setup)
        judge = Judge(USUAL_WEIGHTS[blank.name]).knowing(self.names(self.kept))
        if not self.parameters.starter:
            self.stages.append(Stage("starter", False))
            return self.taught(blank, judge, self.kept, progress)
        starter = starter_pipeline(blank.setup.language, blank.name, part(progress, 0, 0.3))
        started = blank.load(starter.tagger.save())
        self.rehearsal = sample_unlabelled(starter_records(blank.setup.language))[:300]
        untaught = self.attempt(started, judge, part(progress, 0.3, 0.4))
        with_it = self.taught(started, judge, self.kept, part(progress, 0.4, 0.8))
        if len(self.held_out) < ENOUGH_ROWS or not self.kept or (untaught.f1 or 0) >= _DOUBT_THE_STARTER:
            self.stages.append(Stage("starter", True, with_it.f1))
            return with_it
        without = self.taught(blank, judge, self.kept, part(progress, 0.8, 1))
        # Held-out rows share their names with the rest, which hides what the starter is worth in a new project.
        hurts = falls_short(with_it.scores, without.scores)
        self.stages.append(Stage("starter", not hurts, with_it.f1, without.f1))
        return without if hurts else with_it

    def add_language_model(self, best: _Attempt) -> _Attempt:
        names = self.names(self.kept)
        if not (self.parameters.language_model and language_model.is_installed() and len(set(names)) >= _FEWEST_NAMES):
            self.stages.append(Stage("language_model", False))
            return best
        judge = best.judge.with_language_model(names, self.parameters.order)
        return self.keep_better("language_model", self.judged(best.tagger, judge, best.found), best)

    def bootstrap(self, best: _Attempt, pool: Sequence[Record], progress: Progress) -> tuple[_Attempt, list[Record]]:
        guesses = guess_labels(Pipeline(best.tagger, best.judge), pool, part(progress, 0, 0.4))
        if not guesses:
            self.stages.append(Stage("bootstrapping", False))
            return best, []
        with_it = self.taught(best.tagger, best.judge, [*self.kept, *guesses], part(progress, 0.4, 1))
        best = self.keep_better("bootstrapping", with_it, best)
        return best, guesses if best is with_it else []

    def final_judge(self, best: _Attempt) -> Judge:
        names, evidence = self.names(self.lesson.labelled), best.judge.evidence(self.texts, best.found)
        judge = best.judge.calibrated(evidence, are_right(self.held_out, best.found)).knowing(names)
        return judge.with_language_model(names, self.parameters.order) if judge.name_model else judge


def follow(lesson: Lesson, with_trial: bool, progress: Progress) -> Outcome:
    recipe = _Recipe(lesson)
    pool = sample_unlabelled(lesson.unlabelled) if recipe.parameters.bootstrapping else []
    best = recipe.add_language_model(recipe.first_fit(part(progress, 0, 0.45)))
    best, guesses = recipe.bootstrap(best, pool, steps.named(part(progress, 0.45, 0.8), steps.BOOTSTRAPPING))
    tagger = (
        best.tagger.fit([*lesson.labelled, *recipe.rehearsal], part(progress, 0.8, 1))
        if recipe.held_out
        else best.tagger
    )
    return Outcome(
        Pipeline(tagger, recipe.final_judge(best)),
        recipe.stages,
        Pipeline(best.tagger, best.judge) if with_trial and recipe.held_out else None,
        len(recipe.held_out),
        sum(best.scores, Score()),
        unlabelled=len(pool) if guesses else 0,
        starter=len(starter_records(lesson.setup.language)) if recipe.stages[0].kept else 0,
        notes=[NO_KENLM] if recipe.parameters.language_model and not language_model.is_installed() else [],
    )
