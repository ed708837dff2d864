"""`spellwright run`: the bot as a long-lived process."""

import asyncio
import logging
import signal
import time
from contextlib import suppress

from bot.client import Spellwright, invite
from bot.settings import Settings

log = logging.getLogger(__name__)

CATCH_UP_SECONDS = 2
TIDY_SECONDS = 6 * 3600
FINISH_SECONDS = 20


class _Redacting(logging.Formatter):
    """The token never reaches the log, whoever puts it in a message or a traceback."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self.token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self.token, "[token]")


def start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])


async def _chores(bot: Spellwright) -> None:
    tidied = None
    while True:
        await bot.wait_until_ready()
        try:
            await bot.desk.courier.catch_up(bot.ours)
            if tidied is None or time.monotonic() - tidied > TIDY_SECONDS:
                tidied = time.monotonic()
                await bot.tidy()
        except Exception:
            log.exception("A chore failed, and will be tried again")
        await asyncio.sleep(CATCH_UP_SECONDS)


async def serve(settings: Settings) -> None:
    """Run until told to stop, then finish what is in flight."""
    stop = asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Spellwright(settings.database, shards=settings.shards) as bot:
        await bot.login(settings.token)
        print(f"Running as {bot.user}, with campaigns in {settings.database}")
        print(f"Invite it with {invite(bot.application_id or 0)}", flush=True)
        connection = asyncio.create_task(bot.connect())
        tasks = [connection, asyncio.create_task(stop.wait()), asyncio.create_task(_chores(bot))]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if connection.done():
                connection.result()
        finally:
            tasks[-1].cancel()
            await bot.desk.finish(FINISH_SECONDS)
            for task in tasks:
                task.cancel()
