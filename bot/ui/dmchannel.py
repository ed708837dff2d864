"""Choosing the `dm-channel`: which channels qualify, and which one a DM means."""

import asyncio
from contextlib import suppress

import discord
from discord import TextChannel, app_commands

from bot.rules.actions import completion
from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.views.cards import Outsiders
from bot.ui import channels
from bot.ui.failures import LOOKUP_ERRORS

NONE = "none"


def _server(interaction: discord.Interaction) -> tuple[discord.Guild, discord.Member]:
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None or not isinstance(interaction.user, discord.Member):
        raise Refusal(f"{channels.NO_USER}, so I cannot post in another channel. Ask my host for the invite link.")
    return guild, interaction.user


def _label(channel: TextChannel) -> str:
    return f"#{channel.name}"[:100]


def _named(guild: discord.Guild, typed: str) -> list[TextChannel]:
    """Return the channels with this id or name, or else those whose names differ only in emoji, marks or style."""
    every, bare, key = guild.text_channels, typed.strip("‹<#>").lower(), text.key(typed)
    exact = [channel for channel in every if bare in (str(channel.id), text.clean(channel.name).lower())]
    return exact or [channel for channel in every if key and key == text.key(channel.name)]


def _obstacle(channel: TextChannel, user: discord.Member) -> str:
    """Return why the bot or the DM cannot use the channel, or nothing if both can."""
    if not channels.may_post(channel):  # This comes first: nothing else that is cached about a hidden channel is true.
        return f"I cannot post in {channel.mention}. Give me View Channel and Send Messages there."
    if not channel.permissions_for(user).send_messages:
        return f"You cannot write in {channel.mention}. Choose a channel where you can."
    return ""


async def read(interaction: discord.Interaction, typed: str, outsiders: Outsiders) -> str:
    """Return the named channel as a mention, or `none`. Refuse one that a player can read."""
    typed = text.unhinted(typed)
    if typed.lower() in (NONE, "off"):
        return NONE
    guild, user = _server(interaction)
    found = _named(guild, typed)
    if len(found) != 1:
        raise Refusal(
            "Name one text channel: pick it from the list that appears as you type, or write `none`. "
            "If the channel is private, give me View Channel there first."
        )
    [channel] = found
    if obstacle := _obstacle(channel, user):
        raise Refusal(obstacle)
    if readers := await channels.readers(channel, outsiders):
        raise Refusal(
            f"{text.some(readers)} can read {channel.mention}, so secrets are not safe there. "
            "Choose a channel that only DMs can read."
        )
    return channel.mention


async def suggest(
    interaction: discord.Interaction, typed: str, outsiders: Outsiders, linked: list[int]
) -> list[app_commands.Choice[str]]:
    """Return the channels that qualify and match what was typed, each with its id as its value, and then `none`.

    If Discord is slow to say who can read them, they are offered all the same, since `read` checks again.
    """
    guild, user = _server(interaction)
    key = text.key(text.unhinted(typed))
    found = [
        channel
        for channel in guild.text_channels
        if key in text.key(channel.name)
        and [channel.id] != linked
        and not channels.is_open_to_all(channel)
        and not _obstacle(channel, user)
    ]
    with suppress(*LOOKUP_ERRORS):
        async with asyncio.timeout(channels.LOOKUP_SECONDS):
            readers = await channels.readers_of_each(found, outsiders)
            found = [channel for channel in found if not readers[channel]]
    offered = [app_commands.Choice(name=_label(channel), value=str(channel.id)) for channel in found]
    offered += [app_commands.Choice(name=NONE, value=NONE)] if NONE.startswith(key) else []
    return offered[: completion.MOST]
