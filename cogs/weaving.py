"""`/weaving`."""

import discord
from discord import app_commands

from bot.rules.systems.weaving.system import Weaving
from cogs.base import Cog, known_spell, with_caster


class WeavingCog(Cog):
    group = app_commands.Group(name="weaving", description="Spell Weaving")

    @group.command(description="Commit a known spell to memory")
    @known_spell("The spell", fits=lambda _, unmemorized: unmemorized)
    @with_caster
    async def memorize(self, interaction: discord.Interaction, spell: str, caster: str | None = None) -> None:
        await self.perform(interaction, Weaving, caster, lambda weaver, dice, _: weaver.memorize(spell, dice))

    @group.command(description="Let a spell go from memory, to make room")
    @known_spell("The spell", fits=lambda _, unmemorized: not unmemorized)
    @with_caster
    async def unmemorize(self, interaction: discord.Interaction, spell: str, caster: str | None = None) -> None:
        await self.perform(interaction, Weaving, caster, lambda weaver, *_: weaver.book.unmemorize(spell))

    @group.command(description="Give up a spell before the roll. It still costs its points and slot")
    @known_spell("The spell")
    @with_caster
    async def cancel(self, interaction: discord.Interaction, spell: str, caster: str | None = None) -> None:
        await self.perform(interaction, Weaving, caster, lambda weaver, *_: weaver.cancel(spell), "cast")
