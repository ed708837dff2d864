"""`spellwright run`: the bot as a long-lived process."""

import asyncio
import gc
import logging
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any

import discord
from msgspec import structs

from bot import __version__
from bot.client import Spellwright
from bot.hosting import firstrun
from bot.hosting.alerts import Alerts
from bot.hosting.backups import Backups
from bot.settings import TOKEN_REJECTED, BadSetting, Settings, need_writable
from bot.store import copies
from bot.store.errors import Unavailable, Unusable
from bot.ui.channels import invite
from bot.ui.failures import SEND_ERRORS, diagnose

log = logging.getLogger(__name__)

CATCH_UP_SECONDS = 0.5
TIDY_SECONDS = 6 * 3600
SYNC_SECONDS = 6 * 3600  # A command that was removed elsewhere shows in no other way.
BACKUP_SECONDS = 600  # Between looks at whether a backup is due.
DISK_SECONDS = 60
ALERT_SECONDS = 1
FINISH_SECONDS = 20
GC_OBJECTS = 10_000  # At Python's 700, the commands in flight are searched for cycles again and again.
REFUSALS = {  # By the code with which Discord closes the gateway.
    4004: TOKEN_REJECTED,
    4010: "Discord rejected the shards. Check SHARD_COUNT and SHARD_IDS.",
    4011: "The bot is in too many servers for its shards. Raise SHARD_COUNT: `spellwright doctor` suggests a number.",
}


class _Redacting(logging.Formatter):
    """Keeps the token out of the log, whoever puts it in a message or a traceback."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self.token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self.token, "[token]")


def _start_logging(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float, first_after: float = 0) -> None:
    """Do a chore for ever, with this pause after each time, whether or not it fails."""
    await asyncio.sleep(first_after)
    while True:
        try:
            await chore()
        except (*SEND_ERRORS, Unavailable) as error:
            log.warning("A chore failed, and will be tried again: %r", error)
        except Exception:
            log.exception("A chore failed, and will be tried again")
        await asyncio.sleep(seconds)


async def _tidy(bot: Spellwright) -> None:
    await bot.wait_until_ready()
    await bot.tidy()


async def _log_in(bot: Spellwright, token: str) -> None:
    try:
        await bot.login(token)
    except discord.HTTPException as error:
        if error.status != HTTPStatus.BAD_REQUEST:
            raise
        raise BadSetting(
            f"Discord refused the list of commands, and would refuse it again: {error}\n"
            "Use an application that is Spellwright's alone, with Activities off. If it is, report this."
        ) from None
    await bot.desk.lateness.set_clock()


async def _start_chores(bot: Spellwright, settings: Settings) -> asyncio.Future[Any]:
    store = bot.desk.service.store
    store.backup_days = settings.backup_keep
    await firstrun.note_bot(store, bot.application_id or 0)
    alerts = Alerts(bot, store)
    await alerts.start()
    return asyncio.gather(
        _repeat(bot.desk.courier.catch_up, CATCH_UP_SECONDS),
        _repeat(partial(_tidy, bot), TIDY_SECONDS),
        _repeat(bot.sync, SYNC_SECONDS, first_after=SYNC_SECONDS),
        _repeat(Backups(settings, store, alerts).tend, BACKUP_SECONDS),
        _repeat(alerts.check_disk, DISK_SECONDS),
        _repeat(alerts.deliver, ALERT_SECONDS),
    )


def _greet(bot: Spellwright, settings: Settings) -> None:
    print(f"Spellwright {__version__} is running as {bot.user}, with campaigns in {settings.database}")
    print(f"Daily backups go to {settings.backup_folder}" if settings.backup_keep else "Daily backups are off.")
    print(f"Invite it with {invite(bot.application_id or 0)}")
    print("Then type /campaign start in your server. The bot answers only while this program runs.", flush=True)


async def serve(settings: Settings) -> None:
    """Run until told to stop, then finish what is in flight."""
    stop = asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Spellwright(settings.database, shards=settings.shards, privacy_url=settings.privacy_url) as bot:
        await _log_in(bot, settings.token)
        gc.set_threshold(GC_OBJECTS)
        gc.freeze()  # What is loaded by now lives for good, and need not be searched for cycles again.
        chores = await _start_chores(bot, settings)
        _greet(bot, settings)
        connection, stopped = asyncio.create_task(bot.connect()), asyncio.create_task(stop.wait())
        try:
            await asyncio.wait([connection, stopped], return_when=asyncio.FIRST_COMPLETED)
            if connection.done():
                connection.result()
        finally:
            log.info("Stopping, once the commands in flight are finished")
            chores.cancel()
            await bot.desk.finish(FINISH_SECONDS)
            await bot.desk.courier.debts.save()
            connection.cancel()
            await asyncio.gather(chores, connection, return_exceptions=True)


def run(settings: Settings) -> int:
    """Run the bot, and return the exit status. It raises whatever the host must read and put right."""
    need_writable(settings.database)
    if not settings.token:
        try:
            settings = structs.replace(settings, token=firstrun.token(settings))
        except SEND_ERRORS as error:
            raise Unavailable(f"The token could not be checked. {diagnose(error)}") from None
    _start_logging(settings.token)
    if not settings.database.exists() and copies.find(settings.database, [settings.backup_folder]):
        log.warning("The database is missing, so the bot starts a new one. `spellwright restore` lists the backups.")
    try:
        asyncio.run(serve(settings))
    except discord.LoginFailure:
        raise BadSetting(TOKEN_REJECTED) from None
    except (*SEND_ERRORS, discord.GatewayNotFound, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code in REFUSALS:
            raise BadSetting(REFUSALS[error.code]) from None
        log.error("%s `spellwright doctor` tries again.", diagnose(error))
        return 1
    except (BadSetting, Unusable, Unavailable):
        raise
    except Exception:
        log.exception("Spellwright stopped")  # Python's own traceback would not be redacted.
        return 1
    return 0
