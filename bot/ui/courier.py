"""Posting to channels, and making up for posts and corrections that Discord did not take."""

import hashlib
import logging
import time

import aiohttp
import discord
from msgspec import Struct

from bot.rules.service import Rules
from bot.rules.views.cards import Notice
from bot.store.errors import Unavailable
from bot.store.posts import ON_ITS_WAY
from bot.ui import render

log = logging.getLogger(__name__)

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
FIRST_WAIT, LONGEST_WAIT = 1.0, 600.0  # Seconds before a channel that failed is tried again.
UNFIT = {40005, 50035, 200000}  # Too large, malformed, blocked by AutoMod: the fault is in the post, not the channel.


class _Debt(Struct):
    """The posts that one channel is owed, or the corrections: neither kind holds up the other."""

    channel: int
    editing: bool
    entries: set[tuple[int, int]] = set()  # Campaigns and entry numbers.
    due: float = 0
    wait: float = FIRST_WAIT


def _nonce(notice: Notice) -> str | None:
    """For a few minutes, Discord answers a repeated nonce with the first message, and posts no second."""
    if not notice.entry:
        return None
    post = notice.channel, notice.campaign, notice.entry, notice.card.title, notice.card.lines
    return hashlib.blake2b(repr(post).encode(), digest_size=12).hexdigest()


class Courier:
    """An entry is owed once an attempt to post it has failed, so one that is still on its way is never sent twice.

    The database's list of posts is read only at start-up, for what the last run left behind. It does not list
    corrections, so a restart forgets those that are owed.
    """

    def __init__(self, client: discord.Client, rules: Rules) -> None:
        self.client, self.rules = client, rules
        self._debts: dict[tuple[int, bool], _Debt] = {}

    async def recall(self) -> None:
        for channel, campaign, number in await self.rules.unposted():
            self._owe(channel, campaign, number)

    def _owe(self, channel: int, campaign: int, number: int, *, editing: bool = False) -> None:
        self._debts.setdefault((channel, editing), _Debt(channel, editing)).entries.add((campaign, number))

    def _closed_to_everyone(self, channel_id: int) -> bool:
        channel = self.client.get_channel(channel_id)
        return (
            isinstance(channel, discord.TextChannel)
            and not channel.permissions_for(channel.guild.default_role).view_channel
        )

    async def post(self, notice: Notice) -> bool:
        if notice.dms_only and not self._closed_to_everyone(notice.channel):
            log.warning("Campaign %s: its dm-channel is gone or open to all, so nothing was copied", notice.campaign)
            return False
        if notice.message == ON_ITS_WAY:
            self._owe(notice.channel, notice.campaign, notice.entry, editing=True)
            return False
        try:
            await self._send(notice)
        except discord.NotFound:
            self.rules.posted(notice, 0)
        except SEND_ERRORS as error:
            log.warning("Could not post in channel %s: %s", notice.channel, error)
            if notice.entry and getattr(error, "code", 0) not in UNFIT:
                self._owe(notice.channel, notice.campaign, notice.entry, editing=bool(notice.message))
        else:
            return True
        return False

    async def _send(self, notice: Notice) -> None:
        channel = self.client.get_partial_messageable(notice.channel)
        if notice.message:
            parts = render.edit(notice.card, notice.campaign, notice.plain)
            await channel.get_partial_message(notice.message).edit(**parts)
        else:
            parts = render.message(notice.card, notice.campaign, notice.plain) | {"nonce": _nonce(notice)}
            self.rules.posted(notice, (await channel.send(**parts)).id)

    async def catch_up(self) -> None:
        """Post what is owed to each channel whose wait is over."""
        for key, debt in list(self._debts.items()):
            if debt.due <= time.monotonic():
                await self._pay(debt)
                debt.due, debt.wait = time.monotonic() + debt.wait, min(2 * debt.wait, LONGEST_WAIT)
                if not debt.entries:
                    del self._debts[key]

    async def _pay(self, debt: _Debt) -> None:
        """Oldest first, until one has to wait. One that can never be sent waits for the next start-up instead."""
        for entry in sorted(debt.entries):
            try:
                if debt.editing:
                    found = await self.rules.correction(*entry)
                else:
                    found = await self.rules.post_again(debt.channel, *entry)
                if found and not self._present_in(found[0]):
                    return
                debt.entries.remove(entry)
                if found:
                    await self.post(found[1])
            except Unavailable:
                return
            except Exception:
                log.exception("Campaign %s: could not make the post for entry %s", *entry)
                debt.entries.discard(entry)
            if entry in debt.entries:
                return

    def _present_in(self, guild_id: int) -> bool:
        """Not if the server is another shard's, is in an outage, or has removed the bot."""
        guild = self.client.get_guild(guild_id)
        return guild is not None and not guild.unavailable
