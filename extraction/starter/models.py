"""The starter models. Those for the usual encoders come with DEX; others are built on first use."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path

from filelock import FileLock, Timeout

from extraction import steps
from extraction.cache import cache_folder
from extraction.messages import InputError
from extraction.pipeline import Pipeline
from extraction.progress import Progress, silent
from extraction.records import Record
from extraction.starter import starter_corpus
from extraction.storage import read_folder, write_folder
from extraction.taggers import Setup, new_tagger
from extraction.taggers.encoders import best_tagger, fingerprint, require_encoder
from extraction.training.calibrator import Calibrator, usual_weights

_RECIPE = 3  # Rises whenever a tagger would learn something else from the same corpus.
_left_out: ContextVar[frozenset[str]] = ContextVar("left_out", default=frozenset())
_whole_corpus = cache(starter_corpus)


@contextmanager
def leaving_out(domains: frozenset[str]) -> Iterator[None]:
    """Within this, the starter corpus lacks those domains, so that a test on them is fair."""
    token = _left_out.set(domains)
    try:
        yield
    finally:
        _left_out.reset(token)


def starter_records(language: str) -> list[Record]:
    """Gives the starter corpus's sentences, less any domains that are being left out."""
    return [record for record in _whole_corpus(language) if record.project not in _left_out.get()]


def starter_pipeline(
    language: str, tagger: str | None = None, progress: Progress = silent
) -> Pipeline:
    """Gives a language's starter model, which is built first if need be."""
    return _load(build_starter(language, tagger or best_tagger(language), progress))


def build_starter(language: str, tagger: str, progress: Progress) -> Path:
    """Builds a starter model unless it is there, and gives its folder.

    It does not import the tagger when the model is already there.
    """
    encoder = fingerprint(require_encoder(language)) if tagger == "encoder" else ""
    shipped = shipped_folder(language, encoder)
    if shipped.is_dir() and not _left_out.get():
        return shipped

    # Only the usual encoder's model learns from the specifications, which takes minutes.
    extra = specification_records(language) if shipped.is_dir() else []
    records = [(record.text, record.spans) for record in (*starter_records(language), *extra)]
    version = hashlib.sha256(repr((_RECIPE, encoder, records)).encode())
    folder = cache_folder() / "starter" / f"{language}-{tagger}-{version.hexdigest()[:16]}"
    if not _is_whole(folder):
        with _locked(folder, progress):
            if not _is_whole(folder):  # Another process may have built it while this one waited.
                fit_starter(language, tagger, extra, folder, progress)
    return folder


def shipped_folder(language: str, encoder: str) -> Path:
    """Gives the folder of the model that comes with DEX, for the encoder with this fingerprint."""
    return Path(__file__).parent / "fitted" / f"{language}-{encoder}"


def specification_records(language: str) -> list[Record]:
    """Gives the distinct statements of the whole specifications, with their spans."""
    from extraction.starter.specifications import specifications

    records = {}
    for specification in specifications(language):
        if specification.domain not in _left_out.get():
            for example in specification.examples:
                text = example.statement.text
                records[text] = Record(text, example.data_functions, project=specification.domain)
    return list(records.values())


def fit_starter(
    language: str, tagger: str, extra: Sequence[Record], folder: Path, progress: Progress
) -> None:
    """Learns from everything, and then again from the single sentences, whose spans are surer."""
    records = starter_records(language)
    progress = steps.named(progress, steps.STARTER)
    fitted = new_tagger(tagger, Setup(language)).fit([*records, *extra], progress)
    if extra:
        fitted = fitted.fit(records, progress)
    pipeline = Pipeline(fitted, Calibrator(usual_weights(tagger, language)))
    description, files = pipeline.save()
    write_folder(folder, description, files)


def _is_whole(folder: Path) -> bool:
    try:
        read_folder(folder)
    except InputError:
        return False
    return True


@lru_cache(maxsize=4)
def _load(folder: Path) -> Pipeline:
    return Pipeline.load(*read_folder(folder))


@contextmanager
def _locked(folder: Path, progress: Progress) -> Iterator[None]:
    """Locks a model's folder. While it waits it reports progress, so that it can be cancelled."""
    folder.parent.mkdir(exist_ok=True)
    lock = FileLock(folder.with_suffix(".lock"), timeout=1)
    while not lock.is_locked:
        progress(steps.STARTER, 0)
        with suppress(Timeout):
            lock.acquire()
    try:
        yield
    finally:
        lock.release()
