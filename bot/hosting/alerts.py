"""Telling the application's owner of trouble, in a private message that holds nothing of any campaign."""

import logging
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Literal

import discord
from msgspec import Struct, json

from bot.store import disk, facts
from bot.store.errors import Unavailable
from bot.store.store import Store
from bot.ui.failures import SEND_ERRORS

log = logging.getLogger(__name__)

Kind = Literal["backup", "disk", "crash"]

QUIET_SECONDS = timedelta(days=1).total_seconds()
RETRY_SECONDS = 600
OPEN_INBOX = "Join a server that the bot is in, and allow direct messages from that server's members."

_FACT = "alerts"
_COMMAND_LOGGERS = "bot.", "cogs.", "discord.app_commands", "discord.client", "discord.ui"  # Not the gateway's.


class Alert(Struct):
    at: float
    words: str
    delivered: bool


_decode = json.Decoder(dict[Kind, Alert]).decode


def latest(path: Path) -> list[Alert]:
    """Return the last alert of each kind that a bot on this database tried to send."""
    return list(_decode(facts.in_file(path, _FACT) or "{}").values())


def _owners(application: discord.AppInfo) -> list[int]:
    """Return whom to try, in order. A team's application names as its owner an account that nobody reads."""
    team = application.team
    if team is None:
        return [application.owner.id]
    admins = [
        member.id
        for member in team.members
        if member.role is discord.TeamMemberRole.admin
        and member.membership_state is discord.TeamMembershipState.accepted
    ]
    return list(dict.fromkeys(filter(None, [team.owner_id, *admins])))


class Alerts(logging.Handler):
    """Sends at most one message a day of each kind, across restarts. As a log handler, it learns of every crash."""

    def __init__(self, client: discord.Client, store: Store) -> None:
        super().__init__(logging.ERROR)
        self._client, self._store = client, store
        self._sent: dict[Kind, Alert] = {}
        self._waiting: dict[Kind, str] = {}
        self._retry_at = 0.0

    async def start(self) -> None:
        """Recall what was sent before a restart, and begin to listen for trouble."""
        self._sent = _decode(await facts.get(self._store, _FACT) or "{}")
        self._store.commits.on_disk_fault = self._disk_refused
        logging.getLogger().addHandler(self)

    def report(self, kind: Kind, words: str) -> None:
        """Queue a message, unless one of its kind was sent within a day."""
        if kind not in self._sent or abs(time.time() - self._sent[kind].at) >= QUIET_SECONDS:
            self._waiting.setdefault(kind, words)

    def emit(self, record: logging.LogRecord) -> None:
        """Report a crash by its type alone, since its text may quote a player."""
        if record.exc_info and record.exc_info[0] and record.name.startswith(_COMMAND_LOGGERS):
            self.report(
                "crash",
                f"A command crashed ({record.exc_info[0].__name__}). I am still running, and my log has the details. "
                "Run `spellwright doctor`. If it finds nothing wrong, please report the crash as a bug.",
            )

    def _disk_refused(self) -> None:
        self.report(
            "disk",
            "My disk refused a write, so it is full or failing. I refuse every command that would change a campaign "
            "until I can save again. Free some space, and run `spellwright doctor`.",
        )

    async def check_disk(self) -> None:
        if (free := disk.free_bytes(self._store.path)) < disk.SPARE_BYTES:
            self.report(
                "disk",
                f"My disk is nearly full: {free // 2**20} MiB is left. Free some space soon, or I will have to refuse "
                "commands.",
            )

    async def deliver(self) -> None:
        """Send what is waiting. If Discord cannot be reached, the messages wait for a later call."""
        while self._waiting and time.monotonic() >= self._retry_at:
            kind, words = next(iter(self._waiting.items()))
            try:
                delivered = await self._send(words)
            except SEND_ERRORS as error:
                log.warning("Could not send the bot's owner a message, and will try again: %s", error)
                self._retry_at = time.monotonic() + RETRY_SECONDS
                return
            if not delivered:
                log.warning("The bot's owner takes no private messages. %s The message was: %s", OPEN_INBOX, words)
            self._sent[kind] = Alert(time.time(), words, delivered)
            del self._waiting[kind]
            with suppress(Unavailable):  # On a full disk, only this process can remember it.
                await facts.put(self._store, _FACT, json.encode(self._sent).decode())

    async def _send(self, words: str) -> bool:
        """Send to the first owner who takes private messages, and return whether there was one."""
        for owner in _owners(await self._client.application_info()):
            with suppress(discord.Forbidden, discord.NotFound):
                inbox = await self._client.create_dm(discord.Object(owner))
                await inbox.send(words)
                return True
        return False
