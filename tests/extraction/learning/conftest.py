import pytest

from tests.extraction.learning.tiny_encoder import make_tiny_encoder


@pytest.fixture(autouse=True)
def light(light_install, monkeypatch):
    for name, value in light_install.items():
        monkeypatch.setenv(name, value)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    pytest.importorskip("onnxruntime")
    return make_tiny_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture
def with_encoder(light, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.delenv("DEX_ENCODER")
    monkeypatch.setenv("DEX_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("DEX_ENCODER_ZH", str(tiny_encoder))
    monkeypatch.setenv("DEX_ENCODER_EN", str(tiny_encoder))
