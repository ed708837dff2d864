"""`/stamina`."""

import discord
from discord import app_commands

from bot.rules.systems.stamina.system import Stamina
from cogs.base import Cog, with_caster


class StaminaCog(Cog):
    group = app_commands.Group(name="stamina", description="The Stamina system")

    @group.command(description="Start the day's hour of study or prayer")
    @with_caster
    async def study(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.perform(interaction, Stamina, caster, lambda stamina, *_: stamina.begin_study())

    @group.command(description="See how your pool adds up")
    @with_caster
    async def pool(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.perform(interaction, Stamina, caster, lambda stamina, *_: stamina.breakdown(), "view")
