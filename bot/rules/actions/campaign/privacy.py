"""Erasing a person, and removing what a server left behind."""

import re
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from msgspec import json

from bot.rules.core import clock, limits, text
from bot.rules.model import rows
from bot.rules.model.audience import DMS, Line
from bot.rules.model.entries import Button, Entry, entry_from_json, read_entry
from bot.rules.service import NoCampaign, Service
from bot.rules.session import inbox, journal
from bot.rules.session.answers import CANCEL
from bot.rules.session.session import Session, Who
from bot.rules.views.cards import Card, Reply
from bot.store import chunks, upkeep
from bot.store.draft import pack

_DAY = clock.SECONDS["day"]


def _words(entry: Entry) -> int | None:
    """Return a hash of a cast's number and what it keeps of the typed line, which each amendment copies."""
    cast = entry.cast
    if cast and (cast.target or cast.note or cast.guessed):
        return hash((entry.target or entry.number, cast.target, cast.note, cast.guessed))
    return None


class _Eraser:
    """Takes one person out of one campaign."""

    def __init__(self, user: int) -> None:
        self.user = user
        self._id = re.compile(rb"(?<![0-9])%d(?![0-9])" % user)
        self._typed: set[int] = set()
        self._next = 1  # The first entry that has not been gone through.

    def notice(self, body: bytes) -> None:
        entry = read_entry(body)
        if (words := _words(entry)) and (entry.kind == "cast" or entry.retyped):
            self._typed.add(words)

    def rewrite(self, body: bytes) -> bytes | None:
        entry, mention = read_entry(body), f"<@{self.user}>"
        if entry.cast and _words(entry) in self._typed:
            entry.cast.note = entry.cast.target = entry.cast.guessed = ""
        elif not self._id.search(json.encode(entry)):
            return None
        if entry.actor == self.user:
            entry.typed = entry.line = ""
        entry.pings = [ping for ping in entry.pings if ping != mention]
        unnamed = json.encode(entry).replace(mention.encode(), b"someone since erased")
        return pack(entry_from_json(self._id.sub(b"0", unnamed)))

    async def erase(self, session: Session) -> None:
        """Erase the person from the log, and then from the rows in one commit.

        If play has gone on meanwhile, that commit loses its race, and this runs again over the newer entries. So no
        undo can slip the id back in, and after a crash the id can still be found.
        """
        await session.store.wait_until_saved(session.draft)
        await upkeep.erase(session.store, session.id, range(self._next, session.draft.next_number), self)
        self._next = session.draft.next_number
        await chunks.over_rows(len(session.sheets()), _erase_from_rows, self.user, session)


def _erase_from_rows(user: int, session: Session) -> None:
    draft = session.draft
    for sheet in session.sheets():
        if sheet.owner == user:
            draft.edit(rows.CASTERS, str(sheet.id)).owner = 0
    if user in session.dms().users:
        draft.edit(rows.DMS, rows.ONLY).users.remove(user)
    for key, question in inbox.open_questions(session):
        if question.move and question.move[2] == user:
            draft.drop(rows.QUESTIONS, key)
    draft.drop(rows.ACTIVE, str(user))
    draft.forgotten, session.key = user, None
    entry = journal.post_entry(
        session, "erase", "Somebody erased their data", ["Their characters, if any, have no player now."], to=DMS
    )
    journal.record(session, entry, undoable=False)


def _about_backups(days: int) -> str:
    if not days:
        return "Any older backups still hold your id. Ask my host to delete them."
    return (
        f"My daily backups still hold your id. I delete them within {text.count(days, 'day')}, once I have a newer "
        "one. Ask my host to delete any other copies."
    )


async def forget(service: Service, user: int, confirm: bool) -> Reply:
    """Erase a person from every campaign that names them. Without `confirm`, say what that would do, and ask."""
    backups = _about_backups(service.store.backup_days)
    if not confirm:
        lines = [
            "This erases your Discord id from every campaign that this bot keeps, with the commands, targets and notes "
            "that you typed. It cannot be undone.",
            "Your characters and their rolls stay in their campaigns, without a player. You stop being a DM. "
            "Posts that are already in Discord stay there.",
            backups,
            "Press the button, or use `/forget-me confirm:true`.",
        ]
        return Reply(
            private=Card(
                "Erase your data?", list(map(Line, lines)), buttons=[Button("Confirm: erase me", "forget"), CANCEL]
            )
        )
    for campaign in await upkeep.campaigns_naming(service.store, user):
        with suppress(NoCampaign):
            await service.run_in(partial(service.load, campaign), Who(0, 0, 0, 0), _Eraser(user).erase)
    await upkeep.clear_discarded(service.store, int(time.time()))
    await service.store.commits.scrub()
    return Reply(private=Card("Erased", [Line("The bot no longer holds your Discord id."), Line(backups)]))


async def mark_server(service: Service, guild: int, *, present: bool) -> None:
    """Start the countdown to deleting a server's campaigns, or call it off if the bot is present."""
    await upkeep.mark_guild(service.store, guild, None if present else int(time.time()))


async def tidy(service: Service, present: Collection[int], ours: Callable[[int], bool]) -> None:
    """Mark the servers that the bot has left, and delete what has been kept long enough.

    `present` includes servers in an outage. Only those that `ours` picks, this process's shards, are touched.
    """
    for guild, was_present in await upkeep.guilds(service.store):
        if ours(guild) and was_present != (guild in present):
            await mark_server(service, guild, present=guild in present)
    now = int(time.time())
    await upkeep.sweep(service.store, now, now - limits.KEEP_DAYS * _DAY, now - limits.OFFER_DAYS * _DAY, ours)
