import pytest

from pronounce.history.store import History


@pytest.fixture
def history():
    return History()
