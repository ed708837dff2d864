import pytest

from bot.store.store import Store
from tests.store.shelf import KINDS


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "spellwright.db"


@pytest.fixture
async def store(path):
    opened = await Store.open(path, KINDS)
    yield opened
    await opened.close()
