"""Make docs/screenshot.png: the real bot in simcord's simulated Discord client, at a phone's width.

    scripts/uv run --group screenshot scripts/screenshot.py [LINES PICTURE]

It needs Chromium on PATH. To look over other posts, give a file of lines like `PICTURED`, and a picture to write.
"""

import argparse
import asyncio
import re
import shutil
import sys
from functools import partialmethod
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.client import Spellwright
from bot.play.dice import LoadedDice

PICTURE = Path(__file__).resolve().parent.parent / "docs/screenshot.png"
PHONE = {"display": "fixed", "width": 390, "height": 844}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
PLAYERS = "dm", "dave", "ila", "morg"
SETUP = """
dm /campaign start name:The Sunken Library
dave /caster create name:Dave level:5 int:17 wis:12 hp:14 spells:fireball, haste, web, sleep, magic missile
ila /caster create name:Ila class:cleric level:5 wis:16 hp:27
ila /slots prepare spells:cure light wounds x3, bless, hold person x2
morg /caster create name:Morg class:fighter level:5 hp:41
morg /items add name:Wand of Magic Missiles spells:magic missile charges:20
"""
PICTURED = """
  ila /cast spell:bless on Dave and Morg
dave /status
  dave pick Fireball
  dave pick Other words
  dave fill target:the ogre
dave pick +2sp
dave press Cast
"""  # An indented line is played, and not shown.
READERS = {"integer": int, "boolean": "true".__eq__}  # By the type of an option.
DICE = 14, 3, 5, 1, 6, 4, 4


class Table:
    """Plays lines like `dave /status`, and `dave press`, `pick` and `fill` on the answer to the line before."""

    def __init__(self, env: Any, channel: Any, members: dict[str, Any]) -> None:
        self.env, self.channel, self.members = env, channel, members
        self.answer: Any = None

    async def play(self, line: str) -> Any:
        """Play the line, and return the newest message that it sent or changed."""
        who, verb, words = re.split(r" (/|press |pick |fill )", line.strip(), maxsplit=1)
        member = self.members[who]
        command, *given = re.split(r"(?:^| )([a-z-]+):", words)
        options = dict(zip(given[::2], given[1::2], strict=True))
        if verb == "/":
            [declared] = [each for each in self.env.bot.tree.walk_commands() if each.qualified_name == command]
            kinds = {each.display_name: each.type.name for each in declared.parameters}
            values = {name: READERS.get(kinds[name], str)(value) for name, value in options.items()}
            self.answer = await member.slash(self.channel, command, **values)
        elif verb == "fill ":
            self.answer = await member.submit_modal(self.answer, options)
        else:
            self.answer = await self._use(member, words)
        return self.answer if self.answer.modal else [self.answer.response, *self.answer.followups][-1]

    async def _use(self, member: Any, label: str) -> Any:
        message = self.answer.response
        for part in (part for row in message.components for part in row["components"]):
            if part.get("label", "").startswith(label):
                return await member.click(message, custom_id=part["custom_id"])
            for option in part.get("options", ()):
                if option["label"].startswith(label):
                    return await member.select(message, [option["value"]], custom_id=part["custom_id"])
        sys.exit(f"Nothing under the last answer begins with “{label}”.")


async def shoot(database: Path, lines: list[str], folder: Path) -> None:
    dice = LoadedDice(seed=1)
    bot = Spellwright(database, source=dice)
    try:
        async with simcord.run(bot, shard_count=1) as env:
            env.backend.bot_user.name = "Spellwright"
            guild = env.create_guild()
            channel = guild.create_text_channel("the-sunken-library")
            role = guild.create_role("DM", permissions=discord.Permissions(manage_channels=True))
            members = {name: guild.add_member(env.create_user(name), roles=[role] * (name == "dm")) for name in PLAYERS}
            table = Table(env, channel, members)
            for line in SETUP.strip().splitlines():
                await table.play(line)
            dice.load(DICE)
            for number, line in enumerate(lines):
                shown = await table.play(line)
                if not line.startswith(" "):
                    async with env.preview(channel, viewers=[members[line.split()[0]]], **PHONE) as preview:
                        await preview.screenshot(folder / f"{number:02}.png", target=shown, allow_incomplete=True)
    finally:
        await bot.desk.service.close()


def save_side_by_side(paths: list[Path], target: Path) -> None:
    """Join the posts' pictures in columns, each as tall as the tallest post."""
    from PIL import Image

    shots = [Image.open(path).convert("RGB") for path in paths]
    height, places, x, y = max(shot.height for shot in shots), [], 0, 0
    for shot in shots:
        if y + shot.height > height:
            x, y = x + PHONE["width"], 0
        places.append((x, y))
        y += shot.height
    bottom = max(top + shot.height for (_, top), shot in zip(places, shots, strict=True))
    picture = Image.new("RGB", (x + PHONE["width"], bottom), shots[0].getpixel((0, 0)))
    for shot, place in zip(shots, places, strict=True):
        picture.paste(shot, place)
    picture.save(target, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("lines", type=Path, nargs="?", help="a file of lines to play (default: the README's)")
    parser.add_argument("picture", type=Path, nargs="?", help="the picture to write from those lines")
    arguments = parser.parse_args()
    if arguments.lines and not (arguments.picture and arguments.lines.is_file()):
        parser.error("give a file of lines and a picture to write, or neither")
    from playwright.async_api import BrowserType  # Only the screenshot group has it, and --help needs none.

    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("Install Chromium first.")
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=chromium, args=QUIET)
    lines, picture = (arguments.lines.read_text("utf-8"), arguments.picture) if arguments.lines else (PICTURED, PICTURE)
    with TemporaryDirectory() as scratch:
        asyncio.run(shoot(Path(scratch, "table.db"), lines.strip("\n").splitlines(), Path(scratch)))
        save_side_by_side(sorted(Path(scratch).glob("*.png")), picture)


if __name__ == "__main__":
    main()
