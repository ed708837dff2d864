"""`/spells`."""

import discord
from discord import app_commands

from bot.rules.actions import completion
from bot.rules.actions.characters import spellbook
from cogs.base import Cog, SpellLevel, completer, known_spell, with_caster

NEW_SPELL = completer(completion.new_spells, "caster")


class Spells(Cog):
    group = app_commands.Group(name="spells", description="The spells that a character knows")

    @group.command(description="Give a character spells, with no rolls")
    @app_commands.describe(
        spells="A list: fireball, sleep",
        level="Only for new spells that the bot does not know: their level. The DM is told",
    )
    @app_commands.autocomplete(spells=NEW_SPELL)
    @with_caster
    async def add(
        self, interaction: discord.Interaction, spells: str, level: SpellLevel | None = None, caster: str | None = None
    ) -> None:
        await self.desk.run(interaction, spellbook.add, spells, level, caster)

    @group.command(description="Try to learn spells, by your system's rules")
    @app_commands.describe(spell="The spell, or a list")
    @app_commands.autocomplete(spell=NEW_SPELL)
    @with_caster
    async def learn(self, interaction: discord.Interaction, spell: str, caster: str | None = None) -> None:
        await self.desk.run(interaction, spellbook.learn, spell, caster)

    @group.command(description="Remove a spell from a character, or close one of a priest's spells to them")
    @known_spell("The spell, or a list")
    @with_caster
    async def forget(self, interaction: discord.Interaction, spell: str, caster: str | None = None) -> None:
        await self.desk.run(interaction, spellbook.forget, spell, caster)

    @group.command(name="list", description="See a character's spells")
    @with_caster
    async def listing(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.desk.run(interaction, spellbook.listing, caster)

    @group.command(description="See a spell's level, school and casting facts")
    @app_commands.describe(spell="Any listed spell")
    @app_commands.autocomplete(spell=completer(completion.any_spells))
    @with_caster
    async def info(self, interaction: discord.Interaction, spell: str, caster: str | None = None) -> None:
        await self.desk.run(interaction, spellbook.info, spell, caster)
