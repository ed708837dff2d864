"""What Discord says of a channel: what the bot lacks there, who can read it, and whether it still exists."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.rules.views.cards import Outsiders
from bot.ui.failures import LOOKUP_ERRORS, UNKNOWN_CHANNEL, code

NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(NEEDED, True))
LOOKUP_SECONDS = 1.0  # An answer may be waiting for it.


def invite(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def lacking(held: discord.Permissions, *, but: str = "") -> list[str]:
    """The permissions that the bot needs and these are without, as Discord's settings name them."""
    wanted = () if held.administrator else NEEDED
    return [NEEDED[flag] for flag in wanted if flag != but and not getattr(held, flag)]


async def find(client: discord.Client, channel: int) -> object:
    """Return a channel or thread, asking Discord if it is not cached. Raises one of `LOOKUP_ERRORS`."""
    return client.get_channel(channel) or await client.fetch_channel(channel)


async def readers(channel: discord.TextChannel, outsiders: Outsiders) -> list[str]:
    """Those of them who can read the channel now. Members are not cached, so each who might is looked up."""
    guild = channel.guild
    if channel.permissions_for(guild.default_role).view_channel:
        return ["Everyone"]
    roles = [role for role in guild.roles if role.id not in outsiders.dm_roles and not role.is_bot_managed()]
    suspects = set(outsiders.players)
    if not any(channel.permissions_for(role).view_channel for role in roles):
        suspects &= {guild.owner_id, *(target.id for target in channel.overwrites)}
    found = []
    for user in sorted(suspects):
        with suppress(discord.NotFound):
            member = await guild.fetch_member(user)
            if channel.permissions_for(member).view_channel and not any(map(member.get_role, outsiders.dm_roles)):
                found.append(member.mention)
    return found


async def harmless_pings(client: discord.Client, channel: object, pings: list[str]) -> list[str]:
    """A ping adds people to a private thread, so there it goes only to those who are known to be in it.

    `channel` is a channel, or its id.
    """
    kept = []
    with suppress(*LOOKUP_ERRORS):
        async with asyncio.timeout(LOOKUP_SECONDS):
            if isinstance(channel, int):
                channel = await find(client, channel)
            if not (isinstance(channel, discord.Thread) and channel.is_private()):
                return pings
            for ping in (ping for ping in pings if not ping.startswith("<@&")):
                with suppress(discord.NotFound):
                    await channel.fetch_member(int(ping[2:-1]))
                    kept.append(ping)
    return kept


async def deleted(client: discord.Client, channels: Iterable[int]) -> set[int]:
    """Only Discord's own word counts: an archived thread, or a server without the bot's user, is not cached."""
    gone = set()
    for channel in channels:
        try:
            await find(client, channel)
        except LOOKUP_ERRORS as error:
            if code(error) == UNKNOWN_CHANNEL:
                gone.add(channel)
    return gone
