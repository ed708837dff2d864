import logging
from collections.abc import AsyncIterator, Iterator

import pytest

from tests.harness import SAMPLE, ErrorLog, Harness, new_table
from tests.store.audit import audit  # noqa: F401


@pytest.fixture(autouse=True)
def errors() -> Iterator[ErrorLog]:
    """Fail any test that logs an error: discord.py only logs those of autocomplete and buttons."""
    log = ErrorLog()
    logging.getLogger().addHandler(log)
    yield log
    logging.getLogger().removeHandler(log)
    if log.unexpected:
        pytest.fail("Logged at ERROR:\n" + "\n".join(log.unexpected), pytrace=False)


@pytest.fixture
async def table(errors: ErrorLog) -> AsyncIterator[Harness]:
    """An empty table on a temporary database, as `dm` in `#table`, with repeatable dice."""
    async with new_table() as harness:
        yield harness


@pytest.fixture
async def party(table: Harness) -> Harness:
    """The terminal table's sample party, as `dave`: Dave, Morg, Ash, Cor and Zed, one for each system."""
    await table(SAMPLE)
    return table
