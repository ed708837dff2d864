"""`/spellpoints`."""

import discord
from discord import app_commands

from bot.rules.systems.spellpoints.system import Spellpoints
from cogs.base import Cog, known_spell, with_caster


class SpellpointsCog(Cog):
    group = app_commands.Group(name="spellpoints", description="The Spellpoints system")

    @group.command(description="Start the morning's study, or the Cogitation Day's if it is due")
    @with_caster
    async def study(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.perform(interaction, Spellpoints, caster, lambda mage, *_: mage.study.begin())

    @group.command(name="cogitation-day", description="See your secret Cogitation Day, or move it to today")
    @app_commands.describe(force="Move it to today. The later ones are then counted from today")
    @with_caster
    async def cogitation_day(
        self, interaction: discord.Interaction, force: bool = False, caster: str | None = None
    ) -> None:
        if force:
            await self.perform(interaction, Spellpoints, caster, lambda mage, *_: mage.study.begin(force=True))
        else:
            await self.perform(interaction, Spellpoints, caster, lambda mage, *_: mage.study.calendar(), "view")

    @group.command(description="Choose the spells in your travelling book")
    @known_spell("The spells to take, like: sleep, web. Or write: all", "spells")
    @with_caster
    async def pack(self, interaction: discord.Interaction, spells: str, caster: str | None = None) -> None:
        await self.perform(interaction, Spellpoints, caster, lambda mage, *_: mage.book.pack(spells))
