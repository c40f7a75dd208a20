from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from extraction.odds import sigmoid
from extraction.records import Record
from extraction.starter import starter_corpus, starter_files
from extraction.starter.models import build_starter, leaving_out, starter_pipeline, starter_records
from extraction.starter.specifications import parse_specification, specification_files
from extraction.text import LANGUAGES, detect_language, name_key
from extraction.training.calibrator import NEUTRAL_WEIGHTS, Calibrator, are_right, usual_weights


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_corpus_is_large_varied_and_well_formed(language):
    records = starter_corpus(language)
    assert len({name_key(record.text) for record in records}) >= max(2000, 0.98 * len(records))
    assert len({record.project for record in records}) >= 40
    assert 0.2 < sum(not record.spans for record in records) / len(records) < 0.6
    assert sum(detect_language(record.text) == language for record in records) > 0.99 * len(records)
    for record in records:
        assert not set("[]") & set(record.text), record.text
        assert all(name == name.strip() for name in record.names), record.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_usual_weights_suit_unseen_documents_better_than_neutral_ones(
    language, light_install, monkeypatch
):
    for name, value in light_install.items():
        monkeypatch.setenv(name, value)
    tagger = starter_pipeline(language, "crf").tagger  # It has not learned the specifications.
    evidence = []
    right = []
    for path in specification_files(language)[:10]:
        examples = parse_specification(path.read_text(encoding="utf-8"), path.stem).examples
        records = [Record(example.statement.text, example.data_functions) for example in examples]
        texts = [record.text for record in records]
        candidates = tagger.predict(texts)
        evidence.append(Calibrator(NEUTRAL_WEIGHTS).evidence(texts, candidates))
        right.append(are_right(records, candidates))

    def squared_error(weights):
        confidences = sigmoid(np.concatenate(evidence) @ weights)
        return np.mean((confidences - np.concatenate(right)) ** 2)

    assert squared_error(usual_weights("crf", language)) < squared_error(NEUTRAL_WEIGHTS)


def test_a_starter_model_is_built_once_and_again_if_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("DEX_CACHE", str(tmp_path))
    first, *others = (path.stem for path in starter_files("en"))

    def build(_):
        reports = []
        with leaving_out(frozenset(others)):
            assert {record.project for record in starter_records("en")} == {first}
            return build_starter("en", "crf", lambda step, done: reports.append(done)), any(reports)

    with ThreadPoolExecutor(3) as pool:
        folders, built = zip(*pool.map(build, range(3)), strict=True)
    assert len(set(folders)) == sum(built) == 1
    next(folders[0].glob("crf-*")).write_bytes(b"")
    assert build(0) == (folders[0], True)
