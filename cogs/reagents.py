"""`/reagents`."""

from typing import Literal

import discord
from discord import app_commands

from bot.rules.core import limits
from bot.rules.core.dice import Dice
from bot.rules.model.report import Report
from bot.rules.systems.reagents import workshop
from bot.rules.systems.reagents.system import Reagents
from bot.rules.systems.task import TakeModifiers
from cogs.base import Cog, known_spell, with_caster

Doses = app_commands.Range[int, 1, limits.DOSES.most] | None


class ReagentsCog(Cog):
    group = app_commands.Group(name="reagents", description="The Reagents system")

    @group.command(description="Pay for doses, and start preparing them")
    @app_commands.describe(
        doses="How many of each; one if left out",
        place="Where you work. Doses made in the field can fail; a lab if left out",
    )
    @known_spell("A spell, or a list: fireball x2, sleep x3", fits=lambda spell, _: spell.level)
    @with_caster
    async def prepare(
        self,
        interaction: discord.Interaction,
        spell: str,
        doses: Doses = None,
        place: Literal["lab", "field"] = "lab",
        caster: str | None = None,
    ) -> None:
        def do(reagents: Reagents, dice: Dice, take_modifiers: TakeModifiers) -> Report:
            return workshop.prepare(
                reagents, spell, doses, field=place == "field", take_modifiers=take_modifiers, dice=dice
            )

        await self.perform(interaction, Reagents, caster, do)

    @group.command(description="See your doses, their weight and your gold")
    @with_caster
    async def stock(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.perform(interaction, Reagents, caster, lambda reagents, *_: workshop.stock(reagents), "view")

    @group.command(description="Add or remove gold, or reagents that you found")
    @app_commands.describe(
        change="Gold: +100, -25 or =500", found="Reagents that you found, by their value in gp: +100, -25 or =500"
    )
    @with_caster
    async def gold(
        self,
        interaction: discord.Interaction,
        change: str | None = None,
        found: str | None = None,
        caster: str | None = None,
    ) -> None:
        await self.perform(
            interaction, Reagents, caster, lambda reagents, *_: workshop.change_gold(reagents, change, found), "sheet"
        )

    @group.command(description="Throw doses away, oldest first")
    @app_commands.describe(doses="How many of each; one if left out")
    @known_spell(
        "A spell, or a list like: sleep x2. For all spoiled doses, write: spoiled", fits=lambda spell, _: spell.level
    )
    @with_caster
    async def discard(
        self, interaction: discord.Interaction, spell: str, doses: Doses = None, caster: str | None = None
    ) -> None:
        await self.perform(interaction, Reagents, caster, lambda reagents, *_: workshop.discard(reagents, spell, doses))

    @group.command(description="Take your mentor's gift of one or two doses, once")
    @known_spell("One or two doses: sleep x2", fits=lambda spell, _: spell.level)
    @with_caster
    async def boon(self, interaction: discord.Interaction, spell: str, caster: str | None = None) -> None:
        await self.perform(interaction, Reagents, caster, lambda reagents, *_: workshop.boon(reagents, spell), "sheet")
