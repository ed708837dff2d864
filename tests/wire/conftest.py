import os

import pytest
import pytest_asyncio

from tests.wire.game import PRODUCT, RIGGED, new_host


@pytest.fixture(autouse=True, scope="session")
def _needs_signals():
    if os.name != "posix":
        pytest.skip("the bot's process is stopped by POSIX signals")


@pytest.fixture
async def host(tmp_path):
    """A stand-in with no bot running yet."""
    async with new_host(tmp_path) as made:
        yield made


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def live(request, tmp_path_factory):
    """A host and its running bot, shared by a module's tests. It must live through them, and log no error."""
    target = RIGGED if getattr(request.module, "HOLDS_COMMITS", False) else getattr(request.module, "TARGET", PRODUCT)
    async with new_host(tmp_path_factory.mktemp("live")) as made, made.run(target) as bot:
        yield made, bot
        assert bot.returncode is None and " ERROR " not in bot.output and made.discord.token not in bot.output
