import pytest

from tests.annotation.cast import Api, make_cast


@pytest.fixture(autouse=True)
def light(light_install, monkeypatch):
    for name, value in light_install.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def cast(db):
    return make_cast()


@pytest.fixture
def project(cast):
    return cast.project


def api_of(name):
    return pytest.fixture(name=name)(lambda cast: Api(getattr(cast, name), cast.project))


expert, colleague, developer, manager = map(api_of, ["expert", "colleague", "developer", "manager"])
admin, lead, portfolio, outsider = map(api_of, ["admin", "lead", "portfolio", "outsider"])
