"""Who gave a command, where, and what they typed."""

from typing import Any

import discord

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.session import Who

_MENTIONS = {6: "<@{}>", 7: "<#{}>", 8: "<@&{}>", 11: "(a file)"}  # By Discord's option type.


def options(interaction: discord.Interaction) -> tuple[str, list[dict[str, Any]]]:
    """The command's full name, and its options as they were sent."""
    data: Any = interaction.data
    name, given = data.get("name", ""), data.get("options", [])
    while given and given[0]["type"] <= 2:
        name, given = f"{name} {given[0]['name']}", given[0].get("options", [])
    return name, given


def _as_typed(value: object) -> str:
    return text.unhinted(str(value)[: limits.LINE.most], limits.LIST)


def typed(interaction: discord.Interaction) -> str:
    name, given = options(interaction)
    values = [
        f"{o['name']}:{_MENTIONS[o['type']].format(o['value']) if o['type'] in _MENTIONS else _as_typed(o['value'])}"
        for o in given
    ]
    return " ".join([f"/{name}", *values])


def manages(permissions: discord.Permissions) -> bool:
    return permissions.manage_channels or permissions.manage_messages or permissions.administrator


def _who(member: discord.User | discord.Member, channel: object, channel_id: int | None, key: int, words: str) -> Who:
    if not isinstance(member, discord.Member) or channel_id is None:
        raise Refusal("Spellwright keeps campaigns in servers. Use it in a channel of one.")
    parent = channel.parent_id if isinstance(channel, discord.Thread) else 0
    roles = list(member._roles)  # `member.roles` leaves out what is not cached: just after a start, every role.
    return Who(member.guild.id, channel_id, member.id, key, words, parent, roles)


def of_interaction(interaction: discord.Interaction, words: str) -> Who:
    who = _who(interaction.user, interaction.channel, interaction.channel_id, interaction.id, words)
    permissions = interaction.permissions
    who.manages_channel = manages(permissions)
    who.manages_server = permissions.manage_guild or permissions.administrator
    who.upload_limit = interaction.filesize_limit
    return who


def of_message(message: discord.Message, words: str) -> Who:
    who = _who(message.author, message.channel, message.channel.id, message.id, f"@ {_as_typed(words)}")
    who.aloud = True
    return who
