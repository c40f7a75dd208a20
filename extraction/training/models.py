"""From labelled requirements to a model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

from extraction import steps
from extraction.evaluation.scores import Score
from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _
from extraction.methods import PAPERS
from extraction.model import Model
from extraction.parameters import Parameters, check_parameters
from extraction.progress import Progress, part, silent
from extraction.records import Record
from extraction.starter.models import starter_records
from extraction.taggers import Setup
from extraction.taggers.encoders import best_tagger, lacks_encoder
from extraction.text import LANGUAGES, name_key
from extraction.text.languages import detect_language, languages_of
from extraction.training.recipes import Lesson, Outcome, Stage, checked, papers
from extraction.training.recipes.tuning import tuned

NO_ENCODER = gettext_noop(
    "The encoder is not installed, so the CRF tagger was used. It is less accurate."
)


def train(
    labelled: Sequence[Record],
    *,
    unlabelled: Sequence[Record] = (),
    dictionary: Sequence[str] = (),
    words: Sequence[str] = (),
    method: str = "auto",
    parameters: Mapping[str, object] | None = None,
    tune: bool = False,
    with_trial: bool = False,
    progress: Progress = silent,
) -> Model:
    """A record in `labelled` whose spans are None counts as unlabelled.

    `dictionary` is past DF names, and `words` is business words that the tokeniser must not split.
    """
    settings = check_parameters(method, parameters)
    progress(steps.READING, 0)
    rest = [
        replace(each, spans=None)
        for each in (*unlabelled, *(each for each in labelled if each.spans is None))
    ]
    labelled = [record for record in labelled if record.spans is not None and name_key(record.text)]
    if not labelled and not settings.get("starter"):
        raise InputError(_("There are no labelled requirements to learn from."))
    dictionary, words = _distinct(dictionary), _distinct(words)
    lessons = _lessons(
        method, Setup("", Parameters(**settings), tuple(words)), labelled, rest, dictionary
    )

    outcomes, done = {}, 0.0
    sizes = {
        language: len(lesson.labelled) + len(lesson.unlabelled) + 1
        for language, lesson in lessons.items()
    }
    for language, lesson in lessons.items():
        share = part(progress, done, done := done + sizes[language] / sum(sizes.values()))
        follow = papers.follow if method in PAPERS else checked.follow
        if tune:
            lesson, share = (
                tuned(lesson, follow, set(parameters or ()), part(share, 0, 0.9)),
                part(share, 0.9, 1),
            )
        outcomes[language] = follow(lesson, with_trial, share)
    progress(steps.TRAINING, 1)

    learned_from = {"labelled": len(labelled), "dictionary": len(dictionary), "words": len(words)}
    facts = _facts(method, settings, learned_from, list(outcomes.values()))
    model = Model({language: outcome.pipeline for language, outcome in outcomes.items()}, facts)
    if not any(outcome.trial for outcome in outcomes.values()):
        return model
    learned_from = facts["learned_from"] | {"labelled": len(labelled) - facts["held_out"]["rows"]}
    pipelines = {
        language: outcome.trial or outcome.pipeline for language, outcome in outcomes.items()
    }
    return replace(model, trial=Model(pipelines, facts | {"learned_from": learned_from}))


def starter_model(progress: Progress = silent) -> Model:
    """What a new installation suggests with.

    A language is built when first read, under that call's `progress`.
    """
    taggers = sorted({best_tagger(language) for language in LANGUAGES if starter_records(language)})
    rows = sum(len(starter_records(language)) for language in LANGUAGES)
    facts = {
        "method": "auto",
        "tagger": ", ".join(taggers),
        "parameters": check_parameters("auto", None),
        "learned_from": {
            "labelled": 0,
            "unlabelled": 0,
            "dictionary": 0,
            "words": 0,
            "starter": rows,
        },
        "stages": [Stage("starter", True)._asdict()],
        "held_out": None,
        "notes": [NO_ENCODER] if any(map(lacks_encoder, LANGUAGES)) else [],
    }
    progress(steps.STARTER, 0)
    return Model({}, facts)


def _distinct(names: Iterable[str]) -> list[str]:
    return list({key: name.strip() for name in names if (key := name_key(name))}.values())


def _lessons(
    method: str,
    setup: Setup,
    labelled: Sequence[Record],
    unlabelled: Sequence[Record],
    dictionary: Sequence[str],
) -> dict[str, Lesson]:
    """One for each language with labels, the largest first; with no labels, for each with text."""
    seen = {name_key(record.text) for record in labelled} | {""}
    records = [*labelled, *(record for record in unlabelled if name_key(record.text) not in seen)]
    languages = languages_of([record.text for record in records])
    taught = (
        languages[: len(labelled)] or languages or [detect_language(name) for name in dictionary]
    )
    lessons: dict[str, Lesson] = {}
    for language in sorted(set(taught), key=lambda each: (-taught.count(each), each)):
        own = [record for record, its in zip(records, languages, strict=True) if its == language]
        lessons[language] = Lesson(
            best_tagger(language) if method == "auto" else method,
            replace(setup, language=language),
            [record for record in own if record.spans is not None],
            [record for record in own if record.spans is None],
            [name for name in dictionary if detect_language(name) == language],
        )
    return {
        language: lesson
        for language, lesson in lessons.items()
        if lesson.labelled or lesson.has_a_start
    }


def _facts(
    method: str, settings: dict[str, Any], counts: dict[str, int], outcomes: list[Outcome]
) -> dict[str, Any]:
    """Counts add over the languages; the parameters and stages are those of the largest."""
    if not outcomes:
        return starter_model().summary() | {"method": method, "parameters": settings}
    taggers = sorted({outcome.pipeline.tagger.name for outcome in outcomes})
    used = asdict(outcomes[0].pipeline.tagger.setup.parameters)
    rows, score = (
        sum(each.held_out_rows for each in outcomes),
        sum((each.held_out for each in outcomes), Score()),
    )
    languages = (outcome.pipeline.tagger.setup.language for outcome in outcomes)
    notes = [NO_ENCODER] if method == "auto" and any(map(lacks_encoder, languages)) else []
    return {
        "method": method,
        "tagger": ", ".join(taggers),
        "parameters": {name: used[name] for name in settings},
        "learned_from": counts
        | {
            "unlabelled": sum(each.unlabelled for each in outcomes),
            "starter": sum(each.starter for each in outcomes),
        },
        "stages": [stage._asdict() for stage in outcomes[0].stages],
        "held_out": {"rows": rows, **asdict(score)} if rows else None,
        "notes": notes + sorted({note for outcome in outcomes for note in outcome.notes}),
    }
