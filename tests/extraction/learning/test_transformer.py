"""The encoder against what PyTorch gave in DEX 0.2.0, for a tiny BERT and a tiny RoBERTa."""

import json
from pathlib import Path

import numpy as np
import pytest

import extraction
from extraction.marking.markers import marker_file
from extraction.progress import silent
from extraction.taggers.arrays import unpack
from extraction.taggers.encoders import encoder_choice
from tests.extraction.learning.corpus import labelled

runtime = pytest.importorskip("extraction.taggers.transformer.runtime")
vectors = pytest.importorskip("extraction.taggers.vectors")
STORED = Path(__file__).with_name("encoder-0.2.0")
EXPECTED = json.loads((STORED / "expected.json").read_bytes())
FOLDERS = {"zh": STORED / "bert", "en": STORED / "roberta"}


@pytest.fixture(autouse=True)
def stored_encoder(with_encoder, monkeypatch):
    monkeypatch.setenv("DEX_ENCODER_ZH", str(FOLDERS["zh"]))


def differences(language):
    """From the stored vectors, in steps of a sixteenth of a deviation."""
    encoder = vectors.Encoder(FOLDERS[language], language)
    encoded = np.concatenate(encoder.encode(EXPECTED["encoded"][language], silent))
    return np.abs(encoded.astype(int) - np.load(STORED / "vectors.npz")[language])


def pretend_gpu(monkeypatch, fault=None):
    """Gives a list that gains a provider's name whenever it is given work."""
    used = []

    class Session(runtime.onnxruntime.InferenceSession):
        def __init__(self, model, options, providers, **more):
            (self.provider,) = providers
            if self.provider == runtime.GPU and fault == "no driver":
                raise RuntimeError("CUDA driver version is insufficient")
            if fault == "no libraries":
                self.provider = runtime.CPU
            super().__init__(model, options, [runtime.CPU], **more)

        def get_providers(self):
            return [self.provider]

        def run(self, *arguments):
            if self.provider == runtime.GPU and fault == "too old":
                raise RuntimeError("no kernel image is available for execution on the device")
            used.append(self.provider)
            return super().run(*arguments)

    monkeypatch.setattr(runtime.onnxruntime, "InferenceSession", Session)
    monkeypatch.setattr(runtime.onnxruntime, "preload_dlls", lambda: None)
    providers = [runtime.GPU, runtime.CPU]
    monkeypatch.setattr(runtime.onnxruntime, "get_available_providers", lambda: providers)
    return used


@pytest.mark.parametrize("language", FOLDERS)
def test_whole_bytes_give_nearly_the_stored_vectors(language):
    assert differences(language).max() <= 2


@pytest.mark.parametrize("language", FOLDERS)
def test_a_gpu_that_works_is_used_and_gives_the_stored_vectors(language, monkeypatch):
    used = pretend_gpu(monkeypatch)
    assert differences(language).mean() < 0.01
    assert set(used) == {runtime.GPU}


@pytest.mark.parametrize("fault", ["no driver", "no libraries", "too old"])
def test_a_gpu_that_fails_leaves_the_work_to_the_cpu(fault, monkeypatch, caplog):
    used = pretend_gpu(monkeypatch, fault)
    assert differences("zh").max() <= 2
    assert set(used) == {runtime.CPU}
    assert "runs on the CPU" in caplog.text


def test_a_stored_model_suggests_what_it_did():
    found = extraction.load(STORED / "model").extract(list(EXPECTED["suggested"]))
    for own, expected in zip(found, EXPECTED["suggested"].values(), strict=True):
        assert np.array(own) == pytest.approx(np.array(expected), abs=0.02)


def test_a_shortcut_stands_in_for_the_layers_that_it_skips():
    from extraction.starter.shortcuts import fit_shortcut

    encoder = vectors.Encoder(FOLDERS["en"], "en")
    texts = [record.text for record in labelled("en")]
    shortcut = fit_shortcut(encoder, 2, texts[::2])
    unfitted = shortcut._replace(weight=np.eye(32, dtype=np.float32), bias=0 * shortcut.bias)
    windows = encoder.cut(texts[1]).windows
    whole = encoder.open_transformer(encoder.layers)(windows)

    def error(chosen):
        estimate = encoder.open_transformer(encoder.layers, chosen)(windows)
        return np.square(estimate - whole)[:, 1:-1].mean()

    assert 0 < error(shortcut) < error(unfitted) / 2


@pytest.mark.parametrize("language", FOLDERS)
def test_each_usual_encoder_comes_with_a_shortcut(language):
    identity = unpack(marker_file(language, "encoder").read_bytes())["encoder"].item()
    *lower_groups, top_group = encoder_choice(language).layers
    depth = vectors.Shortcut.load(identity).depth
    assert all(max(group) <= depth for group in lower_groups)
    assert depth < max(top_group)
