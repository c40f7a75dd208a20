import pytest


@pytest.fixture(scope="session")
def light_install(pytestconfig):
    """The environment of an install without the encoder.

    Its starter models are built once and kept between runs.
    """
    return {"DEX_ENCODER": "off", "DEX_CACHE": str(pytestconfig.cache.mkdir("dex"))}
