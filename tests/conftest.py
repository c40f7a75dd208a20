import gc

import pytest

# These start real servers. With them first, no worker is left alone with a long file at the end.
SLOW = ("tests/browser/", "tests/services/", "tests/test_extending.py")


def pytest_configure():
    # At the default of 700, collecting garbage takes several per cent of the run.
    gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW))


@pytest.fixture(scope="session")
def light_install(pytestconfig):
    """The environment of an install without the encoder.

    Its starter models are built once and kept between runs.
    """
    return {"DEX_ENCODER": "off", "DEX_CACHE": str(pytestconfig.cache.mkdir("dex"))}
