"""What a player does on their turn."""

import discord
from discord import app_commands

from bot.rules.actions import completion
from bot.rules.actions.casting import applying, castcompletion, casting, rolling
from bot.rules.actions.characters import wounds
from bot.rules.actions.taps import aiming, fixes
from bot.rules.actions.time import resting
from bot.rules.core import limits
from bot.rules.model.sheet import Rest
from cogs.base import DURATION, Cog, EntryNumber, completer, with_caster

LINE = "The spell, then any modifiers and target: fireball +2sp at the ogre. Or: again"
CAST_LINE = completer(castcompletion.cast_line, "caster")


class Cast(Cog):
    @app_commands.command(description="Cast a spell")
    @app_commands.describe(spell=LINE, secret="Show the spell only to you and the DMs")
    @app_commands.autocomplete(spell=CAST_LINE)
    @with_caster
    async def cast(
        self, interaction: discord.Interaction, spell: str, caster: str | None = None, secret: bool = False
    ) -> None:
        await self.desk.run(interaction, casting.cast, spell, caster, secret)

    @app_commands.command(description="See a cast's cost and exact chances, privately")
    @app_commands.describe(spell=LINE)
    @app_commands.autocomplete(spell=CAST_LINE)
    @with_caster
    async def odds(self, interaction: discord.Interaction, spell: str, caster: str | None = None) -> None:
        await self.desk.run(interaction, aiming.odds_command, spell, caster)

    @app_commands.command(description="Start sleeping, resting or studying, to get your magic back")
    @app_commands.describe(
        time="How long, in game time: 8h, 1h30, 90 min. A full rest if left out",
        kind="The kind of rest. If you leave it out, you sleep",
    )
    @app_commands.autocomplete(time=DURATION)
    @with_caster
    async def rest(
        self,
        interaction: discord.Interaction,
        time: str | None = None,
        kind: Rest | None = None,
        caster: str | None = None,
    ) -> None:
        await self.desk.run(interaction, lambda session: fixes.with_fix(session, resting.rest, time, kind, caster))

    @app_commands.command(description="Pass game time until your rest or work is finished")
    @with_caster
    async def wait(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.desk.run(interaction, resting.wait, caster)

    @app_commands.command(description="Stop your rest or work now, and keep what it has earned so far")
    @with_caster
    async def wake(self, interaction: discord.Interaction, caster: str | None = None) -> None:
        await self.desk.run(interaction, resting.wake, caster)

    @app_commands.command(description="Take damage or heal")
    @app_commands.describe(
        change="-3 for damage, +1d8 potion for healing, =10 to set it, +5 temp for temporary HP",
        caster="Which character; yours if left out. A DM may list several: Dave, Mira",
    )
    @with_caster
    async def hp(self, interaction: discord.Interaction, change: str, caster: str | None = None) -> None:
        await self.desk.run(interaction, wounds.hp, change, caster)

    @app_commands.command(description="Roll dice, and keep the result in the log")
    @app_commands.describe(
        dice="Dice and what they are for: 2d6+1 save vs poison, 4d6kh3, 1d20+5 adv, 6#d20",
        secret="Show the roll only to you and the DMs",
    )
    @app_commands.autocomplete(dice=completer(castcompletion.roll_line, "caster"))
    @with_caster
    async def roll(
        self, interaction: discord.Interaction, dice: str, caster: str | None = None, secret: bool | None = None
    ) -> None:
        await self.desk.run(interaction, rolling.roll, dice, caster, secret)

    @app_commands.command(description="Take a cast's damage or healing, or say that you saved against it")
    @app_commands.describe(
        entry="The cast's number; the latest that concerns you if left out",
        caster="Who takes it: Dave, Mira. The cast's target if left out",
        half="Take half the damage, rounded down",
        amount="Take this much instead, such as one target's share of Magic Missile",
        saved="They made their save, so the spell does nothing to them",
    )
    @app_commands.autocomplete(caster=completer(completion.caster_list))
    async def apply(
        self,
        interaction: discord.Interaction,
        entry: EntryNumber | None = None,
        caster: str | None = None,
        half: bool = False,
        amount: app_commands.Range[int, 1, limits.POINTS.most] | None = None,
        saved: bool = False,
    ) -> None:
        await self.desk.run(interaction, applying.apply, entry, caster, half, amount, saved)
