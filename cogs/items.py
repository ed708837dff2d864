"""`/items`."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.rules.actions import completion
from bot.rules.actions.characters import items
from bot.rules.actions.characters.itemfields import Fields
from bot.rules.core import limits
from cogs.base import Cog, completer, with_caster

Amount = Range[int, 1, limits.POINTS.most] | None
Level = Range[int, 1, limits.MAX_LEVEL] | None


def _powers(command: Any) -> Any:
    """Describe the options that `add` and `edit` share."""
    command = app_commands.describe(
        spells="The spells that it holds: fireball (2 charges), burning hands",
        effect="The dice that it rolls by itself. Healing: 2d4+2, or Fire: 1d6/level",
        lasts="How long its own effect lasts: 1 hour, 1d4+1 turns",
        charges="Its charges when full. With none, it has one use, or one for each spell",
        count="How many of this one-use item there are",
        left="The charges that it has now: 3, or +2 for two more",
        level="The level that it works at. Without one: its holder's, or the lowest for its spells",
        daily="Whether a night's sleep refills it",
    )(command)
    return app_commands.autocomplete(spells=completer(completion.any_spells))(command)


def _fields(given: dict[str, Any]) -> Fields:
    return Fields(**{name: given[name] for name in Fields.__struct_fields__})


def _held(command: Any) -> Any:
    command = app_commands.describe(name="The item, or any part of its name")(command)
    return with_caster(app_commands.autocomplete(name=completer(items.held, "caster"))(command))


class Items(Cog):
    group = app_commands.Group(name="items", description="Potions, scrolls, wands and powers")

    @group.command(description="Add a potion, scroll, wand or power to a character")
    @app_commands.describe(name="Its name: Wand of Fire, Potion of Healing, Turn Undead")
    @_powers
    @with_caster
    async def add(
        self,
        interaction: discord.Interaction,
        name: str,
        spells: str | None = None,
        effect: str | None = None,
        lasts: str | None = None,
        charges: Amount = None,
        count: Amount = None,
        level: Level = None,
        daily: bool | None = None,
        left: str | None = None,
        caster: str | None = None,
    ) -> None:
        await self.desk.run(interaction, items.add, _fields(locals()), caster)

    @group.command(description="Drink a potion, or use an item or power")
    @app_commands.describe(on="Whom it is used on: Grunt, the ogre", secret="Show it only to you and the DMs")
    @app_commands.autocomplete(on=completer(completion.casters))
    @_held
    async def use(
        self,
        interaction: discord.Interaction,
        name: str,
        on: str | None = None,
        secret: bool = False,
        caster: str | None = None,
    ) -> None:
        await self.desk.run(interaction, items.use, name, on, secret, caster)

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
        left: str | None = None,
        charges: str | None = None,
        count: str | None = None,
        spells: str | None = None,
        effect: str | None = None,
        lasts: str | None = None,
        level: str | None = None,
        daily: bool | None = None,
        rename: str | None = None,
        caster: str | None = None,
    ) -> None:
        await self.desk.run(interaction, items.edit, name, _fields(locals() | {"name": rename}), caster)

    @group.command(description="Hand an item to another character")
    @app_commands.describe(to="Who takes it", count="How many of a stack; all of them if left out")
    @app_commands.autocomplete(to=completer(completion.casters))
    @_held
    async def give(
        self, interaction: discord.Interaction, name: str, to: str, count: Amount = None, caster: str | None = None
    ) -> None:
        await self.desk.run(interaction, items.give, name, to, count, caster)

    @group.command(description="Take an item off a character's sheet")
    @app_commands.describe(count="How many of a stack; all of them if left out")
    @_held
    async def remove(
        self, interaction: discord.Interaction, name: str, count: Amount = None, caster: str | None = None
    ) -> None:
        await self.desk.run(interaction, items.remove, name, count, caster)
