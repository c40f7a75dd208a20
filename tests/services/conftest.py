import pytest

from benchmarks._programs import Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def team(postgres, redis, light_install):
    """The settings of a team's server."""
    return {
        **light_install,
        "DEX_DATABASE_URL": postgres.new_database(),
        "DEX_BROKER_URL": redis.url,
    }
