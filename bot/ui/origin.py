"""Who gave a command, where, and what they typed."""

from typing import Any

import discord
from discord import AppCommandOptionType as Kind

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.session.session import Who

_GROUPS = Kind.subcommand.value, Kind.subcommand_group.value
_MENTIONS = {
    Kind.user.value: "<@{}>",
    Kind.channel.value: "<#{}>",
    Kind.role.value: "<@&{}>",
    Kind.attachment.value: "(a file)",
}


def options(interaction: discord.Interaction) -> tuple[str, list[dict[str, Any]]]:
    """Return the command's full name, and its options as they were sent."""
    data: Any = interaction.data
    name, given = data.get("name", ""), data.get("options", [])
    while given and given[0]["type"] in _GROUPS:
        name, given = f"{name} {given[0]['name']}", given[0].get("options", [])
    return name, given


def _as_typed(value: object) -> str:
    return text.unhinted(str(value)[: limits.LINE.most], limits.LIST)


def _shown(option: dict[str, Any]) -> str:
    form = _MENTIONS.get(option["type"])
    return f"{option['name']}:{form.format(option['value']) if form else _as_typed(option['value'])}"


def typed(interaction: discord.Interaction) -> str:
    """Return the command as it was typed, for the log."""
    name, given = options(interaction)
    return " ".join([f"/{name}", *map(_shown, given)])


def keep_channel_names(client: discord.Client) -> None:
    """Copy the channel's name into each interaction's data, for `channel_name`.

    discord.py prefers its cache to the interaction, and there a channel that the bot cannot view has no name.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_with_name(event: Any) -> None:
        event["data"]["channel_name"] = event.get("channel", {}).get("name")
        parse(event)

    parsers["INTERACTION_CREATE"] = parse_with_name


def channel_name(interaction: discord.Interaction) -> str:
    """Return the name of the interaction's channel, even if the bot cannot view it."""
    data: Any = interaction.data
    return text.clean(data["channel_name"] or "", limits.LIST)


def resolved(interaction: discord.Interaction, kind: str) -> dict[str, Any]:
    """Return the `channels` or `attachments` that its options name, by id, as Discord sent them."""
    data: Any = interaction.data
    found: dict[str, Any] = data.get("resolved", {}).get(kind, {})
    return found


def has_file(interaction: discord.Interaction) -> bool:
    return bool(resolved(interaction, "attachments"))


def manages(permissions: discord.Permissions) -> bool:
    """Return whether these permissions let someone start or link a campaign in a channel."""
    return permissions.manage_channels or permissions.manage_messages or permissions.administrator


def _who(member: discord.User | discord.Member, channel: object, channel_id: int | None, key: int, words: str) -> Who:
    if not isinstance(member, discord.Member) or channel_id is None:
        raise Refusal("Spellwright works only in servers. Use this command in a server's channel.")
    parent = channel.parent_id if isinstance(channel, discord.Thread) else 0
    roles = list(member._roles)  # `member.roles` leaves out what is not cached: just after a start, every role.
    aside = isinstance(channel, discord.Thread) and channel.is_private()
    return Who(member.guild.id, channel_id, member.id, key, words, parent, roles, aside=aside)


def of_interaction(interaction: discord.Interaction, words: str) -> Who:
    """Return who sent an interaction and where. Refuse one from outside a server."""
    who = _who(interaction.user, interaction.channel, interaction.channel_id, interaction.id, words)
    permissions = interaction.permissions
    who.manages_channel = manages(permissions)
    who.manages_server = permissions.manage_guild or permissions.administrator
    who.upload_limit = interaction.filesize_limit
    return who


def of_message(message: discord.Message, channel: object, words: str) -> Who:
    """Return who wrote a message and where. `channel` is its channel, which may not have been cached."""
    who = _who(message.author, channel, message.channel.id, message.id, f"@ {_as_typed(words)}")
    who.aloud = True
    return who
