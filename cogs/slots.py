"""`/slots`."""

import discord
from discord import app_commands

from bot.rules.systems.slots import preparing
from bot.rules.systems.slots.book import BARRED
from bot.rules.systems.slots.spec import SPEC, TABLES
from bot.rules.systems.slots.system import SlotMagic
from cogs.base import Cog, choices, known_spell, with_caster


class SlotsCog(Cog):
    group = app_commands.Group(name="slots", description="The Slots system")

    @group.command(description="Set or change the day's list of spells")
    @app_commands.rename(caster_class="class")
    @app_commands.describe(caster_class="Which class's list, for a character with two")
    @app_commands.choices(caster_class=choices(SPEC.classes))
    @known_spell(
        "The whole list, like: bless x2, aid. Or changes to it, like: +aid, -bless",
        "spells",
        lambda _, mark: mark != BARRED,
    )
    @with_caster
    async def prepare(
        self, interaction: discord.Interaction, spells: str, caster_class: str | None = None, caster: str | None = None
    ) -> None:
        await self.perform(
            interaction,
            SlotMagic,
            caster,
            lambda slots, *_: preparing.prepare(slots, spells),
            caster_class=caster_class,
        )

    @group.command(description="Choose a 3.5 cleric's two domains")
    @app_commands.describe(first="One domain", second="The other")
    @app_commands.choices(first=choices(TABLES.domains), second=choices(TABLES.domains))
    @with_caster
    async def domains(
        self, interaction: discord.Interaction, first: str, second: str, caster: str | None = None
    ) -> None:
        await self.perform(
            interaction, SlotMagic, caster, lambda slots, *_: preparing.choose_domains(slots, (first, second)), "sheet"
        )

    @group.command(description="Choose the schools that a 3.5 specialist wizard gives up")
    @app_commands.describe(first="A school to give up", second="The other one. A diviner gives up only one")
    @app_commands.choices(first=choices(TABLES.barrable), second=choices(TABLES.barrable))
    @with_caster
    async def barred(
        self, interaction: discord.Interaction, first: str, second: str | None = None, caster: str | None = None
    ) -> None:
        schools = (first, second) if second else (first,)
        await self.perform(
            interaction, SlotMagic, caster, lambda slots, *_: preparing.choose_barred(slots, schools), "sheet"
        )
