import pytest

from tests.annotation.functions.shop import open_shop


@pytest.fixture
def shop(expert):
    return open_shop(expert)
