"""`/ongoing` and `/recap`."""

import discord
from discord import app_commands

from bot.rules.actions import completion
from bot.rules.actions.log import recap
from bot.rules.actions.time import counting, ongoing
from bot.rules.core import limits
from cogs.base import Cog, completer, suggestions, with_caster

Count = app_commands.Range[int, 1, limits.POINTS.most]
WHOM = completer(completion.caster_list)
LASTS = suggestions(("1 round", "3 rounds", "10 rounds", "1 turn", "6 turns", "4h", "1d", "until ended"))


class Ongoing(Cog):
    group = app_commands.Group(name="ongoing", description="Spells, torches and poisons that are still running")

    @group.command(name="list", description="See what is running, and for how much longer")
    @app_commands.describe(caster="Only what is on this character, or was cast by them")
    @app_commands.autocomplete(caster=completer(completion.casters))
    async def listing(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.desk.run(interaction, ongoing.listing, caster)

    @group.command(description="End something that you cast, or that is on you")
    @app_commands.describe(name="Its name, or its entry's number", on="End it only on these characters")
    @app_commands.autocomplete(name=completer(ongoing.names), on=WHOM)
    async def end(self, interaction: discord.Interaction, name: str, on: str | None = None) -> None:
        await self.desk.run(interaction, ongoing.end, name, on)

    @group.command(description="Keep track of a torch, a poison or a count, or change one that is running")
    @app_commands.describe(
        name="What it is called: Torch, Bleeding",
        lasts="How long: 6 turns, 2d4 rounds or 1h. If left out, it lasts until you end it",
        on="Whom it is on: Grunt, Odo, or the party. You, if left out",
        hidden="Only you and the DMs see it",
        count="How many uses it has, for /ongoing use",
        each="Damage that it deals each round: 1d4",
    )
    @app_commands.autocomplete(name=completer(ongoing.names_to_add), lasts=LASTS, on=WHOM)
    async def add(
        self,
        interaction: discord.Interaction,
        name: str,
        lasts: str | None = None,
        on: str | None = None,
        hidden: bool = False,
        count: Count | None = None,
        each: str | None = None,
    ) -> None:
        await self.desk.run(
            interaction, ongoing.add, name=name, lasts=lasts, on=on, hidden=hidden, count=count, each=each
        )

    @group.command(description="Use up some of a count, such as Stoneskin's attacks or Mirror Image's images")
    @app_commands.describe(
        name="Its name, or its entry's number", count="How many; one if left out", on="Whose; yours if left out"
    )
    @app_commands.autocomplete(name=completer(counting.names), on=WHOM)
    async def use(self, interaction: discord.Interaction, name: str, count: Count = 1, on: str | None = None) -> None:
        await self.desk.run(interaction, counting.use, name, count, on)

    @app_commands.command(description="Catch up privately: what happened, what is running and where you stand")
    @with_caster
    async def recap(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.desk.run(interaction, recap.recap, caster)
