"""Posting to channels, and making up for what Discord did not take."""

import hashlib
import logging
from contextlib import suppress

import discord
from msgspec import structs

from bot.rules.core import text
from bot.rules.service import NoCampaign, Service
from bot.rules.session import replies
from bot.rules.session.session import Who, dm_channel
from bot.rules.views.cards import Notice, Outsiders, note
from bot.store import places, posts
from bot.store.errors import Unavailable
from bot.store.posts import ON_ITS_WAY
from bot.ui import channels
from bot.ui.compose import Composer
from bot.ui.debts import Debt, Debts
from bot.ui.exchange import Exchange
from bot.ui.failures import SEND_ERRORS, TAKES_NO_POSTS, UNFIT, UNKNOWN_CHANNEL, code

log = logging.getLogger(__name__)


def _nonce(notice: Notice) -> str | None:
    """Return a key that is the same for every try at one post. For a few minutes, Discord posts it only once."""
    if not (number := notice.entry or notice.copy_of):
        return None
    post = notice.channel, notice.campaign, number, notice.card.title, notice.card.lines
    return hashlib.blake2b(repr(post).encode(), digest_size=12).hexdigest()


class Courier:
    def __init__(self, client: discord.Client, service: Service, composer: Composer) -> None:
        self.client, self.service, self.composer = client, service, composer
        self.debts = Debts(service)
        self._warned: set[int] = set()  # Each dm-channel that was told why its copies have stopped.

    async def post(self, notice: Notice, exchange: Exchange | None = None) -> bool:
        """Post or correct a message in a channel, and return whether that worked. If not, it is owed.

        Where the bot may not post, an `exchange` in that channel carries it.
        """
        if notice.message == ON_ITS_WAY:
            self._owe(notice)
            return False
        try:
            if notice.kept_from and not await self._is_safe_for_secrets(notice, notice.kept_from):
                return False
            await self._send_or_fall_back(notice, exchange)
        except SEND_ERRORS as error:
            return await self._after_failure(notice, error)
        return True

    async def announce(self, notice: Notice, exchange: Exchange) -> bool:
        """Send the notice as the exchange's own public message, and return whether that worked."""
        card = notice.card
        if card.pings:
            pings = await channels.harmless_pings(self.client, exchange.interaction.channel, card.pings)
            card = structs.replace(card, pings=pings)
        try:
            message = await exchange.announce(lambda: self.composer.message(card, notice.campaign, notice.plain))
        except SEND_ERRORS as error:
            log.warning("Could not answer in public: %s", error)
            return False
        if message:
            self.service.posted(notice, message)
        return bool(message)

    async def _send_or_fall_back(self, notice: Notice, exchange: Exchange | None) -> None:
        """Send the notice. If Discord refuses, try the exchange, or a bare note that points to the log."""
        try:
            await self._send(notice)
        except discord.Forbidden:
            if notice.message or not (exchange and exchange.heard and exchange.is_in(notice.channel)):
                raise
            if not await self.announce(notice, exchange):
                raise
        except discord.HTTPException as error:
            if error.code not in UNFIT or not (number := notice.entry or notice.copy_of):
                raise
            log.warning("Campaign %s: Discord would not take the post for entry %s: %s", notice.campaign, number, error)
            bare = note(f"Discord would not take the post for #{number}. `/log entry:{number}` shows it.")
            await self._send(structs.replace(notice, card=bare))

    async def _send(self, notice: Notice) -> None:
        channel, card = self.client.get_partial_messageable(notice.channel), notice.card
        plain = notice.plain or not await channels.may_embed(self.client, notice.channel)
        if notice.message:
            parts = self.composer.edit(structs.replace(card, pings=[]), notice.campaign, plain)
            sent = await channel.get_partial_message(notice.message).edit(**parts)
        else:
            if card.pings:
                card = structs.replace(card, pings=await channels.harmless_pings(self.client, channel.id, card.pings))
            parts = self.composer.message(card, notice.campaign, plain) | {"nonce": _nonce(notice)}
            sent = await channel.send(**parts)
        self.service.posted(notice, sent.id)

    async def _is_safe_for_secrets(self, notice: Notice, outsiders: Outsiders) -> bool:
        """Return whether no player can read the notice's channel. If one can, say so there, once."""
        channel = self.client.get_channel(notice.channel)
        if not isinstance(channel, discord.TextChannel) or not channel.permissions_for(channel.guild.me).view_channel:
            if not await channels.deleted(self.client, [notice.channel]):
                self._owe(notice)  # Who reads it cannot be told until the bot can see it again.
            return False
        if not (readers := await channels.readers(channel, outsiders)):
            self._warned.discard(channel.id)
        elif channel.id not in self._warned:
            self._warned.add(channel.id)
            words = f"{text.some(readers)} can read this channel, so I will copy no secrets here until that changes."
            await self.post(
                Notice(note(f"{words} You can read them with `/log` and `/dm inbox`."), notice.campaign, channel.id)
            )
        return not readers

    def _owe(self, notice: Notice) -> None:
        if notice.copy_of:
            self.debts.add("copy", notice.channel, notice.campaign, notice.copy_of)
        elif notice.entry:
            self.debts.add("correction" if notice.message else "post", notice.channel, notice.campaign, notice.entry)

    async def _after_failure(self, notice: Notice, error: Exception) -> bool:
        """Owe the notice, or send it elsewhere if its channel is gone. Return whether it was posted."""
        nowhere = code(error) in (UNKNOWN_CHANNEL, TAKES_NO_POSTS)
        if not (nowhere or isinstance(error, discord.NotFound)):
            log.warning("Could not post in channel %s: %s", notice.channel, error)
            self._owe(notice)
            return False
        try:
            if code(error) == UNKNOWN_CHANNEL:
                await self.service.channel_gone(notice.channel)
            if nowhere and not (notice.message or notice.kept_from) and (elsewhere := await self._redirect(notice)):
                return await self.post(elsewhere)
        except Unavailable:
            self._owe(notice)
        else:
            self.service.posted(notice, 0)
        return False

    async def _redirect(self, notice: Notice) -> Notice | None:
        """Return the notice, addressed to the next best of its campaign's channels, or None if there is none."""
        with suppress(NoCampaign):
            draft, tried = await self.service.load(notice.campaign), [*notice.tried, notice.channel]
            if channel := places.home(draft, [*tried, dm_channel(draft)]):
                await posts.redirect(self.service.store, notice.campaign, notice.entry, channel)
                return structs.replace(notice, channel=channel, tried=tried)
        return None

    async def catch_up(self) -> None:
        """Post what is owed to each channel whose wait is over."""
        for debt in self.debts.due():
            await self._pay(debt)
        await self.debts.save()

    async def catch_up_through(self, exchange: Exchange) -> None:
        """Post what a command's channel is owed through that command, in a server without the bot's user."""
        interaction = exchange.interaction
        debt = self.debts.posts_for(interaction.channel_id or 0)
        if debt and exchange.shown and not self.client.get_guild(interaction.guild_id or 0):
            await self._pay(debt, exchange)

    async def _pay(self, debt: Debt, exchange: Exchange | None = None) -> None:
        """Send what a channel is owed, oldest first, until one fails."""
        for entry in sorted(debt.entries):
            try:
                found = await self._rebuild(debt, *entry)
                if entry not in debt.entries or (
                    found and not exchange and not channels.is_present(self.client, found[0])
                ):
                    return
                debt.entries.remove(entry)
                if found:
                    await self.post(found[1], exchange)
            except Unavailable:
                return
            except Exception:
                log.exception("Campaign %s: could not make the post for entry %s", *entry)
                debt.entries.discard(entry)
            if entry in debt.entries:
                return

    async def _rebuild(self, debt: Debt, campaign: int, number: int) -> tuple[int, Notice] | None:
        """Return the entry's server and the owed notice as it now stands, or None if it is no longer owed."""
        if debt.kind == "post":
            return await self.service.post_again(debt.channel, campaign, number)
        if debt.kind == "correction":
            return await self.service.correction(campaign, number)
        with suppress(NoCampaign):
            who = Who((await self.service.load(campaign)).base.guild, 0, 0, 0)
            reply = await self.service.run_in(
                lambda: self.service.load(campaign), who, lambda session: replies.copy_again(session, number)
            )
            return next(((who.guild, copy) for copy in reply.notices), None)
        return None
