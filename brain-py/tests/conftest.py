import pytest

from brain_memory import Store
from support import Letters


@pytest.fixture
def path(tmp_path):
    return tmp_path / "test.brain"


@pytest.fixture
def store(path):
    with Store(path, embedder=Letters()) as store:
        yield store
