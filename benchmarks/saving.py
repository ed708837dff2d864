"""The floor for a cast: the bare bot, with one row safely on disk before each reply."""

import os

import aiosqlite
import discord
from discord import app_commands

from benchmarks.bare import EMBED, Bare


@app_commands.command(description="Cast a spell")
async def cast(interaction: discord.Interaction["Saving"], spell: str) -> None:
    """Commit one row, and reply. With no transaction open the statement is its own commit, in one hop to the thread."""
    row = interaction.id, interaction.user.id, spell
    await interaction.client.db.execute("INSERT INTO casts VALUES (?, ?, ?)", row)
    await interaction.response.send_message(embed=EMBED)


class Saving(Bare):
    async def setup_hook(self) -> None:
        self.db = await aiosqlite.connect(os.environ["SPELLWRIGHT_DB"], isolation_level=None)
        await self.db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE casts (interaction INTEGER PRIMARY KEY, user INTEGER, spell TEXT)"
        )
        self.tree.add_command(cast, override=True)
        await super().setup_hook()


def main() -> None:
    Saving().run(os.environ["DISCORD_TOKEN"])
