"""`/mana`."""

import discord
from discord import app_commands

from bot.rules.systems.mana.system import Mana
from cogs.base import Cog, known_spell, with_caster


class ManaCog(Cog):
    group = app_commands.Group(name="mana", description="The Mana system")

    @group.command(description="Spend an hour binding spells, to cast them with no roll")
    @known_spell("The spells to bind, like: sleep, web", "spells", lambda _, bound: not bound)
    @with_caster
    async def bind(self, interaction: discord.Interaction, spells: str, caster: str | None = None) -> None:
        await self.perform(interaction, Mana, caster, lambda mana, *_: mana.bind(spells))

    @group.command(description="Give up a bound spell without casting it. Its mana comes back when you rest")
    @known_spell("The bound spell", fits=lambda _, bound: bound)
    @with_caster
    async def release(self, interaction: discord.Interaction, spell: str, caster: str | None = None) -> None:
        await self.perform(interaction, Mana, caster, lambda mana, *_: mana.release(spell))
