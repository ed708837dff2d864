"""Posting to channels, and making up for posts that Discord did not take."""

import logging
import time
from collections.abc import Callable

import aiohttp
import discord

from bot.rules.cards import Notice
from bot.rules.service import Rules
from bot.ui import render

log = logging.getLogger(__name__)

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
FIRST_WAIT, LONGEST_WAIT = 2.0, 3600.0  # Seconds before a channel that failed is tried again.


class Courier:
    def __init__(self, client: discord.Client, rules: Rules) -> None:
        self.client, self.rules = client, rules
        self._waits: dict[int, tuple[float, float]] = {}  # By channel: when to try again, and the last wait.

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
        channel, message = self.client.get_partial_messageable(notice.channel), None
        try:
            if notice.message:
                await channel.get_partial_message(notice.message).edit(
                    **render.edit(notice.card, notice.campaign, notice.plain)
                )
            else:
                message = (await channel.send(**render.message(notice.card, notice.campaign, notice.plain))).id
            self._waits.pop(notice.channel, None)
            return True
        except discord.NotFound:
            message = 0
        except SEND_ERRORS as error:
            log.warning("Could not post in channel %s: %s", notice.channel, error)
            wait = min(LONGEST_WAIT, 2 * self._waits.get(notice.channel, (0, FIRST_WAIT / 2))[1])
            self._waits[notice.channel] = time.monotonic() + wait, wait
        finally:
            self.rules.posted(notice, message)
        return False

    def _due(self, channel: int) -> bool:
        return channel not in self._waits or self._waits[channel][0] <= time.monotonic()

    async def catch_up(self, ours: Callable[[int], bool]) -> None:
        """Post every committed entry that nobody has seen, oldest first."""
        if self.rules.owing:
            for notice in await self.rules.unposted(lambda guild, channel: ours(guild) and self._due(channel)):
                if self._due(notice.channel):
                    await self.post(notice)
