"""The two papers' studies. Each is a list of settings to compare on the same splits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from extraction.evaluation.noun_phrases import noun_phrases
from extraction.evaluation.scores import Found
from extraction.evaluation.splits import Split
from extraction.messages import InputError
from extraction.methods import PAPERS
from extraction.parameters import SDTR_FEATURES, Parameters
from extraction.progress import Progress
from extraction.records import Record, all_names
from extraction.taggers import Setup
from extraction.taggers.sdtr import FIRST_PHASE, SdtrTagger
from extraction.text import detect_language
from extraction.training.models import train

# Threshold, lowest threshold and step: the DEX paper's fifteen combinations, of which two are
# repeats.
_SLIDES = dict.fromkeys(
    [(first, 0.5, 0.01) for first in (1.0, 0.9, 0.8, 0.7, 0.6)]
    + [(0.9, lowest, 0.01) for lowest in (0.8, 0.7, 0.6, 0.5, 0.4)]
    + [(0.9, 0.7, step) for step in (0.2, 0.15, 0.1, 0.05, 0.01)]
)


@dataclass(frozen=True)
class Materials:
    """What a study has besides the labelled records."""

    method: str = "dex"
    unlabelled: Sequence[Record] = ()
    dictionary: Sequence[str] = ()


Setting = tuple[str, Callable[[Split, Progress], Found]]


class Study(NamedTuple):
    title: str
    settings: Callable[[Materials], Iterator[Setting]]
    """The others are tested against the first."""
    is_curve: bool = False


def _run(
    materials: Materials,
    split: Split,
    progress: Progress,
    *,
    share: float = 1,
    **parameters: object,
) -> Found:
    labelled = split.train[: max(1, round(share * len(split.train)))]
    model = train(
        labelled,
        unlabelled=materials.unlabelled,
        dictionary=materials.dictionary,
        method=materials.method,
        parameters=parameters,
        progress=progress,
    )
    return model.extract_records(split.test)


def _run_with_unlabelled(
    materials: Materials, split: Split, progress: Progress, **parameters: float
) -> Found:
    """With no unlabelled file, it bootstraps from the test side's text, as a real project does."""
    return _run(
        replace(materials, unlabelled=materials.unlabelled or split.test),
        split,
        progress,
        **parameters,
    )


def _run_with_dictionary(materials: Materials, split: Split, progress: Progress) -> Found:
    names = materials.dictionary or list(all_names(split.train))
    return _run_with_unlabelled(replace(materials, dictionary=names), split, progress)


def _baselines(materials: Materials) -> Iterator[Setting]:
    for method in dict.fromkeys((materials.method, "dex", "sdtr", "crf", "auto")):
        yield method, partial(_run, replace(materials, method=method))
    yield "noun phrases", lambda split, _: [noun_phrases(record.text) for record in split.test]


def _stages(materials: Materials) -> Iterator[Setting]:
    alone: dict[str, Any] = {} if materials.method in PAPERS else {"language_model": False}
    yield "tagger alone", partial(_run, Materials(materials.method), **alone)
    yield (
        "+ bootstrapping",
        partial(_run_with_unlabelled, replace(materials, dictionary=()), **alone),
    )
    yield "+ language model", partial(_run_with_dictionary, materials)


def _window(materials: Materials) -> Iterator[Setting]:
    for size in range(1, 11):
        yield str(size), partial(_run, replace(materials, method="dex"), window=size)


def _bootstrapping(materials: Materials) -> Iterator[Setting]:
    """Tries the paper's sliding thresholds, each from a tenth of the labels."""
    paper = replace(materials, method=materials.method if materials.method in PAPERS else "dex")
    for first, lowest, step in _SLIDES:
        run = partial(
            _run_with_unlabelled,
            paper,
            share=0.1,
            threshold=first,
            lowest_threshold=lowest,
            threshold_step=step,
        )
        yield f"{first} to {lowest} by {step}", run


def _labels(materials: Materials) -> Iterator[Setting]:
    for tenths in range(1, 11):
        yield f"{tenths}0%", partial(_run, materials, share=tenths / 10)


def _unlabelled(materials: Materials) -> Iterator[Setting]:
    if not materials.unlabelled:
        raise InputError("This study needs unlabelled requirements.")
    for fifths in range(6):
        some = materials.unlabelled[: len(materials.unlabelled) * fifths // 5]
        yield str(len(some)), partial(_run, replace(materials, unlabelled=some))


def _run_sdtr(kinds: Sequence[str], ideal_list: bool, split: Split, progress: Progress) -> Found:
    language = detect_language(" ".join(record.text for record in split.train[:200]))
    tagger = SdtrTagger(
        Setup(language, Parameters(features=",".join(kinds))), ideal_list=ideal_list
    )
    return tagger.fit(split.train, progress).predict_records(split.test)


def _sdtr(materials: Materials) -> Iterator[Setting]:
    mixes = {
        "all": SDTR_FEATURES,
        "without context": [kind for kind in SDTR_FEATURES if kind != "context"],
        "only knowledge": ["knowledge"],
    }
    for ideal_list, list_name in [(False, "pooled list"), (True, "ideal list")]:
        for mix, kinds in mixes.items():
            yield f"{list_name}, {mix}", partial(_run_sdtr, kinds, ideal_list)
    for kind in FIRST_PHASE:
        yield f"first phase, {kind}", partial(_run_sdtr, [kind], False)


STUDIES = {
    "baselines": Study("Methods and the noun-phrase baseline", _baselines),
    "stages": Study("What each stage adds", _stages),
    "window": Study("Words of context on each side", _window, is_curve=True),
    "bootstrapping": Study("The sliding threshold", _bootstrapping),
    "labels": Study("Share of the labels", _labels, is_curve=True),
    "unlabelled": Study("Unlabelled requirements", _unlabelled, is_curve=True),
    "sdtr": Study("SDTR's features and name lists", _sdtr),
}
