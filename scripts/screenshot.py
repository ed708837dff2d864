"""Make docs/screenshot.png: the real bot in simcord's simulated Discord client, at a phone's width.

    scripts/uv run --group screenshot scripts/screenshot.py [FOLDER]

It needs Chromium on PATH. With a folder, it also saves each of the longer posts there, to look over.
"""

import asyncio
import shutil
import sys
from functools import partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from playwright.async_api import BrowserType

from bot.client import Spellwright
from bot.play.dice import LoadedDice

PICTURE = Path(__file__).resolve().parent.parent / "docs/screenshot.png"
PHONE = {"display": "fixed", "width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
CASTERS = {
    "Dave": {"int": 17, "wis": 12, "hp": 14, "spells": "fireball, web, sleep, magic missile"},
    "Morg": {"system": "spellpoints", "int": 17, "wis": 14, "con": 10, "hp": 13, "spells": "lightning bolt"},
    "Zed": {"system": "mana", "int": 13, "hp": 12, "spells": "fireball, sleep"},
}
TOUR = [
    ("cast", {"spell": "Dave: web silent with a spider's egg sac, mod +2 high ground at the troll"}),
    ("cast", {"spell": "Morg: lightning bolt +5lvl"}),
    ("cast", {"spell": "Zed: fireball +2mana +2hp"}),
    ("odds", {"spell": "Dave: sleep still"}),
    ("status", {"caster": "Morg"}),
    ("party", {}),
    ("dm inbox", {}),
    ("dm rest", {"time": "6h"}),
    ("rest", {"time": "8h", "caster": "Dave"}),
    ("help", {"topic": "compare"}),
    ("help", {"topic": "weaving"}),
    ("log", {}),
]


async def shoot(database: Path, folder: Path | None) -> None:
    dice = LoadedDice(seed=1)
    bot = Spellwright(database, source=dice)
    try:
        async with simcord.run(bot, shard_count=1) as env:
            env.backend.bot_user.name = "Spellwright"
            guild = env.create_guild()
            channel = guild.create_text_channel("the-sunken-library")
            role = guild.create_role("DM", permissions=discord.Permissions(manage_channels=True))
            dave = guild.add_member(env.create_user("dave"), roles=[role])
            await dave.slash(channel, "campaign start")
            for name, sheet in CASTERS.items():
                await dave.slash(channel, "caster create", name=name, level=5, **sheet)
            await dave.slash(channel, "caster use", caster="Dave")
            dice.load([14, 3, 5, 1, 6, 4])
            shots = {PICTURE: await dave.slash(channel, "cast", spell="fireball +2sp at the ogre")}
            for number, (command, options) in enumerate(TOUR if folder else (), 1):
                shots[folder / f"{number:02}.png"] = await dave.slash(channel, command, **options)
            async with env.preview(channel, viewers=[dave], **PHONE) as preview:
                for path, answer in shots.items():
                    await preview.screenshot(path, target=answer, allow_incomplete=True)
    finally:
        await bot.desk.service.close()


def main() -> None:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("Install Chromium first.")
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=chromium, args=QUIET)
    with TemporaryDirectory() as scratch:
        asyncio.run(shoot(Path(scratch, "table.db"), Path(sys.argv[1]) if sys.argv[1:] else None))


if __name__ == "__main__":
    main()
