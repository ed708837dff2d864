"""What the cogs share: their base classes, and options that complete themselves."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.actions import completion
from bot.rules.actions.characters import systemcommands
from bot.rules.actions.taps import fixes
from bot.rules.core import text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.limits import MAX_SPELL_LEVEL, Limit
from bot.rules.model.report import Report
from bot.rules.service import Service
from bot.rules.session.session import Who
from bot.rules.systems.base import AnySystem
from bot.rules.systems.task import TakeModifiers
from bot.store.errors import Stale, Unavailable
from bot.ui import origin
from bot.ui.desk import Desk
from bot.ui.failures import SEND_ERRORS

T = TypeVar("T")
M = TypeVar("M", bound=AnySystem)

CHOICE = 100  # Characters.

EntryNumber = app_commands.Range[int, 1, 2**31]
SpellLevel = app_commands.Range[int, 0, MAX_SPELL_LEVEL]
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


class _ChannelOption(app_commands.Transformer):
    """A channel option that accepts uncached channels, such as archived threads, which discord.py's own refuses."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = "text", "news", "forum", "media", "voice", "news_thread", "private_thread", "public_thread"
        return [discord.ChannelType[kind] for kind in kinds]

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return value


Channel = app_commands.Transform[app_commands.AppCommandChannel | app_commands.AppCommandThread, _ChannelOption]


class Cog(commands.Cog):
    def __init__(self, desk: Desk) -> None:
        self.desk = desk

    async def perform(
        self,
        interaction: discord.Interaction,
        system: type[M],
        caster: str | None,
        do: Callable[[M, Dice, TakeModifiers], Report],
        manner: systemcommands.Manner = "play",
        caster_class: str | None = None,
    ) -> None:
        """Run one of a magic system's own commands."""
        await self.desk.run(
            interaction,
            lambda session: fixes.with_fix(session, systemcommands.perform, system, caster, manner, do, caster_class),
        )


def _choice(value: str, hint: str) -> app_commands.Choice[str]:
    room = CHOICE - len(text.hinted(value, "…")) + 1
    hint = hint if len(hint) <= room else (f"{hint[: room - 1]}…" if room > 8 else "")
    return app_commands.Choice(name=text.hinted(value, hint), value=value)


async def offered(
    interaction: discord.Interaction[Any], find: Callable[[Service, Who], Awaitable[completion.Choices]]
) -> list[app_commands.Choice[str]]:
    """Return what `find` suggests, as Discord's choices. Autocomplete cannot refuse, so a refusal gives none."""
    try:
        found = await find(interaction.client.desk.service, origin.of_interaction(interaction, ""))
        return list(islice((_choice(*pair) for pair in found if 0 < len(pair[0]) <= CHOICE), completion.MOST))
    except (Refusal, Stale, Unavailable):
        return []


def completer(find: Callable[..., completion.Choices | Awaitable[completion.Choices]], *others: str) -> Completer:
    """Return an autocomplete that calls `find(session, typed, *the values of the other options named)`."""

    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        given = {option["name"]: option["value"] for option in origin.options(interaction)[1]}
        return await offered(interaction, lambda service, who: service.ask(who, find, typed, *map(given.get, others)))

    return complete


def suggestions(values: Iterable[str]) -> Completer:
    """Return an autocomplete from a fixed list, for an option that takes other words too."""
    pairs = [(value, "") for value in values]
    return completer(lambda _, typed: completion.matching(typed, pairs))


def choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    """Return fixed choices, each named by its value."""
    return [app_commands.Choice(name=value, value=value) for value in values]


def with_caster(command: T) -> T:
    """Describe and complete the `caster:` option."""
    command = app_commands.describe(caster="Which character; your active one if left out")(command)
    return app_commands.autocomplete(caster=completer(completion.casters))(command)


def known_spell(description: str, option: str = "spell", fits: completion.Fits = lambda *_: True) -> Callable[[T], T]:
    """Describe an option, and complete it from the caster's own spells."""

    complete = completer(partial(completion.known_spells, fits), "caster")

    def decorate(command: T) -> T:
        command = app_commands.describe(**{option: description})(command)
        return app_commands.autocomplete(**{option: complete})(command)

    return decorate


def person(user: discord.User | None) -> int | None:
    """Return the user's id, if one was given. Refuse a bot."""
    if user and user.bot:
        raise Refusal("A bot cannot play or run a game. Choose a person.")
    return user.id if user else None


def permissions_in(channel: Channel, interaction: discord.Interaction) -> discord.Permissions:
    """Return the user's permissions in a channel, as the command gave them. The cache is wrong for a hidden one."""
    return discord.Permissions(int(origin.resolved(interaction, "channels")[str(channel.id)]["permissions"]))


async def download(file: discord.Attachment, limit: Limit) -> bytes:
    """Return an attachment's bytes. Refuse one that is over the limit."""
    limit.check(file.size)
    try:
        return await file.read()
    except SEND_ERRORS:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from None


DURATION = suggestions(("8h", "6h", "3h", "2h", "1h30", "1h", "1 turn", "1d", "7d"))
