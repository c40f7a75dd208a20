import pytest


@pytest.fixture(autouse=True)
def light(light_install, monkeypatch):
    for name, value in light_install.items():
        monkeypatch.setenv(name, value)
