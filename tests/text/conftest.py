import pytest

from sayable import Normalizer


@pytest.fixture(scope="session")
def say():
    return Normalizer()
