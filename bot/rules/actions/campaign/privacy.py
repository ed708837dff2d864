"""Erasing a person, and removing what a server left behind."""

import re
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from msgspec import json

from bot.rules.core import limits
from bot.rules.model import rows
from bot.rules.model.audience import DMS, Line
from bot.rules.model.entries import Button, read_entry
from bot.rules.service import NoCampaign, Rules
from bot.rules.session import inbox, journal
from bot.rules.session.session import Session, Who
from bot.rules.views.cards import Card, Reply
from bot.store import upkeep
from bot.store.draft import Draft

_DAY = 24 * 3600


def _without(user: int, body: bytes, amends_theirs: bool) -> bytes:
    """An amendment holds a copy of the cast, with the words that its player typed."""
    entry, mention = read_entry(body), f"<@{user}>"
    typed_the_line = entry.actor == user and (entry.kind == "cast" or entry.retyped)
    if entry.cast and (typed_the_line or amends_theirs):
        entry.cast.note = entry.cast.target = entry.cast.guessed = ""
    if entry.actor == user:
        entry.typed = ""
    entry.pings = [ping for ping in entry.pings if ping != mention]
    body = json.encode(entry).replace(mention.encode(), b"someone since erased")
    return re.sub(rb"(?<![0-9])%d(?![0-9])" % user, b"0", body)


def _let_go(user: int, session: Session) -> None:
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
    session.key = None
    entry = journal.post_entry(
        session, "erase", "Somebody erased their data", ["Their casters, if any, have no player now."], to=DMS
    )
    journal.record(session, entry, undoable=False)


async def _load(rules: Rules, campaign: int) -> Draft:
    draft = await rules.store.draft(campaign)
    if draft is None:
        raise NoCampaign
    return draft


async def forget(rules: Rules, user: int, confirm: bool) -> Reply:
    if not confirm:
        lines = [
            "This erases your Discord id from every campaign that this bot keeps, with the commands, targets and notes "
            "that you typed. It cannot be undone.",
            "Your casters and their rolls stay with their campaigns, without a player. You stop being a DM. "
            "Posts already in Discord stay there.",
            "Press the button, or use `/forget-me confirm:true`.",
        ]
        return Reply(
            private=Card("Erase your data?", list(map(Line, lines)), buttons=[Button("Confirm: erase me", "forget")])
        )
    for campaign in await upkeep.campaigns_naming(rules.store, user):
        with suppress(NoCampaign):
            await rules.run_in(partial(_load, rules, campaign), Who(0, 0, 0, 0), partial(_let_go, user))
        await upkeep.erase(rules.store, campaign, user, partial(_without, user))
    return Reply(private=Card("Erased", [Line("The bot no longer holds your Discord id.")]))


async def mark_server(rules: Rules, guild: int, *, present: bool) -> None:
    await upkeep.mark_guild(rules.store, guild, None if present else int(time.time()))


async def tidy(rules: Rules, present: Collection[int], ours: Callable[[int], bool]) -> None:
    """`present` includes servers in an outage. Only those that `ours` picks, this process's shards, are touched."""
    for guild, was_present in (await upkeep.guilds(rules.store)).items():
        if ours(guild) and was_present != (guild in present):
            await mark_server(rules, guild, present=guild in present)
    now = int(time.time())
    await upkeep.sweep(rules.store, now, now - limits.KEEP_DAYS * _DAY, now - limits.OFFER_DAYS * _DAY, ours)
