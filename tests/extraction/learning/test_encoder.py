import random

import numpy as np
import pytest

import extraction
from extraction.cache import cache_folder
from extraction.messages import InputError
from extraction.progress import silent
from extraction.starter import starter_corpus
from extraction.taggers import Setup, new_tagger, vector_cache
from extraction.taggers.encoders import encoder_folder
from extraction.text import tokenize
from tests.extraction.learning.corpus import labelled
from tests.extraction.learning.tiny_encoder import make_tiny_encoder

vectors = pytest.importorskip("extraction.taggers.vectors")
ALONE = {"starter": False}


def test_a_sentence_longer_than_the_encoder_is_read_to_its_end(with_encoder, tiny_encoder):
    text = "the clerk deletes the berth and " * 200
    (encoded,) = vectors.Encoder(tiny_encoder, "en").encode([text], silent)
    assert len(encoded) == len(tokenize(text))
    assert encoded.any(axis=1).all()


def test_cached_vectors_need_no_weights(with_encoder, tiny_encoder):
    (first,) = vectors.Encoder(tiny_encoder, "zh").encode(["删除泊位"], silent)
    again = vectors.Encoder(tiny_encoder, "zh")
    assert (again.encode(["删除泊位"], silent)[0] == first).all()
    assert "_transformer" not in vars(again)


def test_a_sentence_is_encoded_once_whatever_texts_it_stands_in(with_encoder, tiny_encoder):
    first = "The clerk deletes the berth."
    second = "A master can update the vessel."
    (together,) = vectors.Encoder(tiny_encoder, "en").encode([f"{first} {second}"], silent)
    again = vectors.Encoder(tiny_encoder, "en")
    apart = again.encode([first, second], silent)
    assert (np.concatenate(apart) == together).all()
    assert "_transformer" not in vars(again)


def test_every_token_of_any_text_gets_one_vector(with_encoder, tiny_encoder):
    parts = [*"泊位。；！.?'sAＡİﬁ¨…1 \n\t\0\x1c\u0301\u200b\u3000\ud800😀", "e.g. ", "berth"]
    chance = random.Random(0)
    texts = ["".join(chance.choices(parts, k=chance.randrange(12))) for _ in range(500)]
    encoded = vectors.Encoder(tiny_encoder, "en").encode(texts, silent)
    assert list(map(len, encoded)) == [len(tokenize(text)) for text in texts]


def test_the_cache_drops_what_was_used_longest_ago(with_encoder, monkeypatch):
    monkeypatch.setenv("DEX_VECTOR_CACHE_MB", "0.0025")
    vector_cache.store({b"a": bytes(1000)})
    vector_cache.store({b"b": bytes(1000)})
    vector_cache.fetch([b"a"])
    vector_cache.store({b"c": bytes(1000)})
    assert set(vector_cache.fetch([b"a", b"b", b"c"])) == {b"a", b"c"}


def test_a_damaged_cache_is_made_again(with_encoder):
    (cache_folder() / "vectors.sqlite3").write_bytes(b"not a database" * 100)
    assert vector_cache.fetch([b"a"]) == {}
    vector_cache.store({b"a": b"1"})
    assert vector_cache.fetch([b"a"]) == {b"a": b"1"}


def test_a_blend_runs_from_what_was_learned_back_to_the_origin(with_encoder):
    records = labelled("en")[:8]
    texts = [record.text for record in records]
    origin = new_tagger("encoder", Setup("en")).fit(records[:4], effort=0.2)
    taught = origin.fit(records[4:])
    assert taught.blend(origin, 0).predict(texts) == taught.predict(texts)
    assert taught.blend(origin, 1).predict(texts) == origin.predict(texts) != taught.predict(texts)


def test_it_learns(with_encoder):
    model = extraction.train(labelled("en")[::2], parameters=ALONE)
    assert model.summary()["tagger"] == "encoder"
    assert extraction.evaluate(model, labelled("en")[1::2]).f1 > 0.8


def test_a_model_refuses_any_encoder_but_its_own(with_encoder, tmp_path, monkeypatch):
    extraction.train(labelled("en")[:5], parameters=ALONE).save(tmp_path / "model")
    monkeypatch.setenv("DEX_ENCODER_EN", str(make_tiny_encoder(tmp_path / "other", seed=1)))
    with pytest.raises(InputError, match="another encoder"):
        extraction.load(tmp_path / "model")
    monkeypatch.setenv("DEX_ENCODER_EN", str(tmp_path / "missing"))
    with pytest.raises(InputError, match="dex prepare"):
        extraction.load(tmp_path / "model")


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_encoder_is_named(with_encoder, tmp_path, file):
    folder = make_tiny_encoder(tmp_path / "damaged")
    (folder / file).write_text("{}")
    with pytest.raises(InputError, match="is damaged"):
        vectors.Encoder(folder, "en").encode(["berth"], silent)


def test_the_real_chinese_encoder_finds_names_that_it_has_not_seen(monkeypatch, tmp_path):
    monkeypatch.delenv("DEX_ENCODER")
    monkeypatch.setenv("DEX_CACHE", str(tmp_path))
    if not encoder_folder("zh"):
        pytest.skip("Run `dex prepare` to download the encoder.")
    model = extraction.train(starter_corpus("zh")[::30], parameters=ALONE)
    assert extraction.evaluate(model, labelled("zh")[::3]).f1 > 0.7
