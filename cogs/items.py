"""`/items`."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.rules.actions import completion
from bot.rules.actions.characters import items
from bot.rules.core import limits
from cogs.base import Cog, completer, with_caster

Charges = Range[int, 1, limits.POINTS.most] | None
Left = Range[int, 0, limits.POINTS.most] | None
Level = Range[int, 1, limits.MAX_LEVEL] | None


def _powers(command: Any) -> Any:
    """The options that `add` and `edit` share."""
    command = app_commands.describe(
        spells="Its spells, with any cost in charges: fireball x2, burning hands",
        charges="How many it holds when full. An item of one is gone when used",
        left="How many it has now",
        level="The level that it casts at; the least for its spells if left out",
        daily="A night's sleep refills it",
    )(command)
    return app_commands.autocomplete(spells=completer(completion.any_spells))(command)


def _held(command: Any) -> Any:
    command = app_commands.describe(name="Any part of its name")(command)
    return with_caster(app_commands.autocomplete(name=completer(items.held, "caster"))(command))


class Items(Cog):
    group = app_commands.Group(name="items", description="Wands, scrolls and other items that cast spells")

    @group.command(description="Record an item. Then cast with: fireball from wand")
    @app_commands.describe(name="Its name: Wand of Fire")
    @_powers
    @with_caster
    async def add(
        self,
        interaction: discord.Interaction,
        name: str,
        spells: str,
        charges: Charges = None,
        level: Level = None,
        daily: bool | None = None,
        left: Left = None,
        caster: str | None = None,
    ) -> None:
        await self.desk.run(interaction, items.add, items.Fields(name, spells, charges, left, level, daily), caster)

    @group.command(name="list", description="See a character's items and their charges")
    @with_caster
    async def listing(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.desk.run(interaction, items.listing, caster)

    @group.command(description="Change or recharge an item")
    @app_commands.describe(rename="Its new name")
    @_powers
    @_held
    async def edit(
        self,
        interaction: discord.Interaction,
        name: str,
        left: Left = None,
        charges: Charges = None,
        spells: str | None = None,
        level: Level = None,
        daily: bool | None = None,
        rename: str | None = None,
        caster: str | None = None,
    ) -> None:
        fields = items.Fields(rename, spells, charges, left, level, daily)
        await self.desk.run(interaction, items.edit, name, fields, caster)

    @group.command(description="Hand an item to another character")
    @app_commands.describe(to="Who takes it")
    @app_commands.autocomplete(to=completer(completion.casters))
    @_held
    async def give(self, interaction: discord.Interaction, name: str, to: str, caster: str | None = None) -> None:
        await self.desk.run(interaction, items.give, name, to, caster)

    @group.command(description="Take an item off a sheet")
    @_held
    async def remove(self, interaction: discord.Interaction, name: str, caster: str | None = None) -> None:
        await self.desk.run(interaction, items.remove, name, caster)
