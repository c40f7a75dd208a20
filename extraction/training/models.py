"""From labelled requirements to a model."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import chain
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
from extraction.training.recipes import Stage, TrainingResult, TrainingSet
from extraction.training.recipes.checked import train_with_checks
from extraction.training.recipes.papers import train_as_printed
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
    """Trains a model. A record in `labelled` whose spans are None counts as unlabelled.

    `dictionary` is past DF names, and `words` is business words that the tokeniser must not split.
    """
    settings = check_parameters(method, parameters)
    progress(steps.READING, 0)
    without_labels = [*unlabelled, *(record for record in labelled if record.spans is None)]
    rest = [replace(record, spans=None) for record in without_labels]
    labelled = [record for record in labelled if record.spans is not None and name_key(record.text)]
    if not labelled and not settings.get("starter"):
        raise InputError(_("There are no labelled requirements to learn from."))
    dictionary = _distinct(dictionary)
    words = _distinct(words)
    setup = Setup("", Parameters(**settings), tuple(words))
    training_sets = _training_sets(method, setup, labelled, rest, dictionary)
    recipe = train_as_printed if method in PAPERS else train_with_checks
    results = {}
    for language, share in _shares_of_work(training_sets, progress).items():
        training_set = training_sets[language]
        if tune:
            training_set = tuned(training_set, recipe, set(parameters or ()), part(share, 0, 0.9))
            share = part(share, 0.9, 1)
        results[language] = recipe(training_set, with_trial, share)
    progress(steps.TRAINING, 1)

    learned_from = {"labelled": len(labelled), "dictionary": len(dictionary), "words": len(words)}
    facts = _facts(method, settings, learned_from, list(results.values()))
    pipelines = {language: result.pipeline for language, result in results.items()}
    return Model(pipelines, facts, trial=_trial_model(results, facts))


def _shares_of_work(
    training_sets: Mapping[str, TrainingSet], progress: Progress
) -> dict[str, Progress]:
    """Gives each language its share of the progress, by its size."""
    total = sum(training_set.size for training_set in training_sets.values())
    shares = {}
    done = 0.0
    for language, training_set in training_sets.items():
        start = done
        done += training_set.size / total
        shares[language] = part(progress, start, done)
    return shares


def _trial_model(results: Mapping[str, TrainingResult], facts: dict[str, Any]) -> Model | None:
    """Makes the model that has not learned the held-out labels, if any language has one."""
    if not any(result.trial for result in results.values()):
        return None
    labelled = facts["learned_from"]["labelled"] - facts["held_out"]["rows"]
    learned_from = facts["learned_from"] | {"labelled": labelled}
    pipelines = {language: result.trial or result.pipeline for language, result in results.items()}
    return Model(pipelines, facts | {"learned_from": learned_from})


def starter_model(progress: Progress = silent) -> Model:
    """Gives the model that a new installation suggests with.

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
    """Keeps one spelling of each name, and none that is blank."""
    by_key = {name_key(name): name.strip() for name in names}
    by_key.pop("", None)
    return list(by_key.values())


def _training_sets(
    method: str,
    setup: Setup,
    labelled: Sequence[Record],
    unlabelled: Sequence[Record],
    dictionary: Sequence[str],
) -> dict[str, TrainingSet]:
    """Makes a training set for each language with labels, the largest first.

    With no labels at all, it is one for each language with any text.
    """
    seen = {name_key(record.text) for record in labelled} | {""}
    unseen = [record for record in unlabelled if name_key(record.text) not in seen]
    records = [*labelled, *unseen]
    languages = languages_of([record.text for record in records])
    records_in = defaultdict(list)
    for record, language in zip(records, languages, strict=True):
        records_in[language].append(record)

    if labelled:
        sizes = Counter(languages[: len(labelled)])
    elif records:
        sizes = Counter(languages)
    else:
        sizes = Counter(map(detect_language, dictionary))

    training_sets = {}
    for language in sorted(sizes, key=lambda code: (-sizes[code], code)):
        training_set = TrainingSet(
            best_tagger(language) if method == "auto" else method,
            replace(setup, language=language),
            [record for record in records_in[language] if record.spans is not None],
            [record for record in records_in[language] if record.spans is None],
            [name for name in dictionary if detect_language(name) == language],
        )
        if training_set.labelled or training_set.uses_starter:
            training_sets[language] = training_set
    return training_sets


def _facts(
    method: str, settings: dict[str, Any], counts: dict[str, int], results: list[TrainingResult]
) -> dict[str, Any]:
    """Makes a model's summary. Its parameters and stages are those of the largest language."""
    if not results:
        return starter_model().summary() | {"method": method, "parameters": settings}
    taggers = sorted({result.pipeline.tagger.name for result in results})
    used = asdict(results[0].pipeline.tagger.setup.parameters)
    rows = sum(result.held_out_rows for result in results)
    score = sum((result.held_out for result in results), Score())
    languages = (result.pipeline.tagger.setup.language for result in results)
    learned_from = {
        **counts,
        "unlabelled": sum(result.unlabelled for result in results),
        "starter": sum(result.starter for result in results),
    }
    notes = [NO_ENCODER] if method == "auto" and any(map(lacks_encoder, languages)) else []
    notes += sorted(set(chain.from_iterable(result.notes for result in results)))
    return {
        "method": method,
        "tagger": ", ".join(taggers),
        "parameters": {name: used[name] for name in settings},
        "learned_from": learned_from,
        "stages": [stage._asdict() for stage in results[0].stages],
        "held_out": {"rows": rows, **asdict(score)} if rows else None,
        "notes": notes,
    }
