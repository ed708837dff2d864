"""What Discord says of a channel: what the bot may do there, who can read it, and whether it still exists."""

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
NO_USER = "This server has my commands, but not my bot user"


def invite(application: int) -> str:
    """Return the link that adds the bot to a server, with the permissions that it needs."""
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def lacking(held: discord.Permissions, *, but: str = "") -> list[str]:
    """Return the permissions that the bot needs and does not hold, as Discord's settings name them."""
    wanted = () if held.administrator else NEEDED
    return [NEEDED[flag] for flag in wanted if flag != but and not getattr(held, flag)]


def is_present(client: discord.Client, server: int) -> bool:
    """Return False if the server is another shard's, is in an outage, or is without the bot's user."""
    guild = client.get_guild(server)
    return guild is not None and not guild.unavailable


async def find(client: discord.Client, channel: int) -> object:
    """Return a channel or thread, asking Discord if it is not cached. Raises one of `LOOKUP_ERRORS`."""
    return client.get_channel(channel) or await client.fetch_channel(channel)


def _own_permissions(channel: object) -> discord.Permissions | None:
    """Return the bot's permissions in a channel, or None if too little of its server is cached to tell."""
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or channel.guild.unavailable:
        return None
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return None
    return channel.permissions_for(channel.guild.me)


def may_post(channel: object) -> bool:
    """Return False if the bot is known to be unable to send a message in this channel or thread."""
    if (held := _own_permissions(channel)) is None:
        return True
    if isinstance(channel, discord.Thread):
        return held.send_messages_in_threads and (held.manage_threads or not channel.locked)
    return held.send_messages


async def may_embed(client: discord.Client, channel: int) -> bool:
    """Return False if the bot is known to lack Embed Links there. Discord may then drop an embed with no error."""
    with suppress(*LOOKUP_ERRORS):
        async with asyncio.timeout(LOOKUP_SECONDS):
            held = _own_permissions(await find(client, channel))
            return held is None or held.embed_links
    return True


async def reopen(client: discord.Client, channel: int) -> None:
    """Unarchive a thread if it is archived, since nothing in it can be edited until then."""
    found = await find(client, channel)
    if isinstance(found, discord.Thread) and found.archived:
        await found.edit(archived=False)


def is_open_to_all(channel: discord.TextChannel) -> bool:
    return channel.permissions_for(channel.guild.default_role).view_channel


def _possible_readers(channel: discord.TextChannel, outsiders: Outsiders) -> set[int]:
    guild = channel.guild
    roles = [role for role in guild.roles if role.id not in outsiders.dm_roles and not role.is_bot_managed()]
    if any(channel.permissions_for(role).view_channel for role in roles):
        return outsiders.players
    return outsiders.players & {guild.owner_id, *(target.id for target in channel.overwrites)}


async def readers(channel: discord.TextChannel, outsiders: Outsiders) -> list[str]:
    """Return a mention of each of these players who can read the channel now, or else `["Everyone"]`."""
    return ["Everyone"] if is_open_to_all(channel) else (await readers_of_each([channel], outsiders))[channel]


async def readers_of_each(
    channels: list[discord.TextChannel], outsiders: Outsiders
) -> dict[discord.TextChannel, list[str]]:
    """Return `readers` for several private channels of one server. Members are not cached, so each is looked up."""
    members = []
    for user in sorted({user for channel in channels for user in _possible_readers(channel, outsiders)}):
        with suppress(discord.NotFound):
            members.append(await channels[0].guild.fetch_member(user))
    players = [member for member in members if not any(map(member.get_role, outsiders.dm_roles))]
    return {
        channel: [player.mention for player in players if channel.permissions_for(player).view_channel]
        for channel in channels
    }


async def harmless_pings(client: discord.Client, channel: object, pings: list[str]) -> list[str]:
    """Return the pings that are safe in a channel, given as itself or by its id.

    A ping adds people to a private thread, so there it goes only to those who are known to be in it.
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
    """Return the channels that Discord says are deleted. One that is merely not cached may be an archived thread."""
    gone = set()
    for channel in channels:
        try:
            await find(client, channel)
        except LOOKUP_ERRORS as error:
            if code(error) == UNKNOWN_CHANNEL:
                gone.add(channel)
    return gone
