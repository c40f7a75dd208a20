import pytest

import extraction
from extraction.cache import cache_folder
from extraction.messages import InputError
from extraction.progress import silent
from extraction.starter import starter_corpus
from extraction.taggers import vector_cache
from extraction.taggers.encoders import encoder_folder
from extraction.text import tokenize
from tests.extraction.learning.corpus import labelled
from tests.extraction.learning.tiny_encoder import make_tiny_encoder

torch = pytest.importorskip("torch")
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
    assert "_model" not in vars(again)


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


@pytest.mark.parametrize("number_format", [torch.float32, torch.bfloat16])
def test_it_learns_with_and_without_bfloat16(with_encoder, monkeypatch, number_format):
    monkeypatch.setattr(vectors, "fast_float", lambda: number_format)
    monkeypatch.setattr("extraction.taggers.encoder.open_encoder", vectors.Encoder)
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
