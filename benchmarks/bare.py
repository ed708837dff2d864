"""The floor: a discord.py bot with Spellwright's intents, whose `/cast` has no rules and no database."""

import gc
import os

import discord
from discord import app_commands

DESCRIPTION = """\
d20                  14
Caster level 5       +2
Spell level 3        -3
Extra points         +2
Total                15   (6-21)
Damage 5d6: 3 5 1 6 4 = 19
Cost 6 + 2 extra · ▰▰▰▰▱▱▱▱ 8/16 SP · level 3 slots 0/1"""
EMBED = discord.Embed(title="Normal · Dave casts Fireball", description=DESCRIPTION, colour=0x3BA55D)
EMBED.set_footer(text="#42 · Day 3, 14:10")
CHOICES = [app_commands.Choice(name=f"Fireball {n} · 6 SP", value=f"fireball {n}") for n in range(25)]


@app_commands.command(description="Cast a spell")
async def cast(interaction: discord.Interaction, spell: str) -> None:
    await interaction.response.send_message(embed=EMBED)


@cast.autocomplete("spell")
async def suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return CHOICES


class Bare(discord.AutoShardedClient):
    def __init__(self) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True),
            guild_ready_timeout=0.1,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.tree = app_commands.CommandTree(self)
        self.tree.add_command(cast)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        gc.freeze()  # As Spellwright does.


def main() -> None:
    Bare().run(os.environ["DISCORD_TOKEN"])
