"""Spellwright on the stand-in, and a campaign to play there.

On a busy machine any command may defer, and is then posted through its channel: so these look in the channel.
"""

import re
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from tests.wire.process import BotProcess, running
from tests.wire.records import Interaction, Message
from tests.wire.standin import StandIn
from tests.wire.world import MANAGER, Channel, Guild, User

PATIENCE = 60
PRODUCT, RIGGED = "bot.cli:main", "tests.wire.rigged:main"


def query(database: Path, sql: str, *values: object) -> list[tuple]:
    with closing(sqlite3.connect(database, timeout=PATIENCE, isolation_level=None)) as db:
        return db.execute(sql, values).fetchall()


def number(message: Message) -> int:
    """Return the entry that a post is for, or 0."""
    found = re.search(r"#(\d+)(?: ·|,) Day", message.text)
    return int(found[1]) if found else 0


@dataclass
class Host:
    """A stand-in and a database, which outlive the processes that use them."""

    discord: StandIn
    database: Path

    def run(self, target: str = PRODUCT, **env: str) -> AbstractAsyncContextManager[BotProcess]:
        return running(self.discord, target, "run", env={"SPELLWRIGHT_DB": str(self.database)} | env, within=PATIENCE)

    async def finish(self, *args: str, **env: str) -> tuple[int, str]:
        """Return the exit status and output of a command that ends by itself."""
        env = {"SPELLWRIGHT_DB": str(self.database)} | env
        async with running(self.discord, PRODUCT, *args, env=env, ready=False) as process:
            return await process.wait(PATIENCE), process.output

    async def until(self, condition) -> None:
        await self.discord.until(condition, PATIENCE)

    async def game(self, points: int = 20, guild: Guild | None = None) -> "Game":
        """Start a campaign whose entries are #1 and #2, in which Dave has this many points and Shield costs one."""
        discord = self.discord
        channel = discord.add_channel(guild or discord.add_guild())
        game = Game(self, channel, discord.add_user("dm", MANAGER), discord.add_user("dave"))
        game.by_dm("campaign start", system="stamina")
        await game.post(1)
        sheet = {"name": "Dave", "level": 5, "class": "wizard", "int": 16, "wis": 12, "spells": "shield, sleep"}
        game.by_dave("caster create", points=points, **sheet)
        await game.post(2)
        return game


@asynccontextmanager
async def new_host(folder: Path, stand_in: StandIn | None = None) -> AsyncIterator[Host]:
    async with stand_in or StandIn(deadline=PATIENCE) as discord:
        yield Host(discord, folder / "spellwright.db")


@dataclass
class Game:
    host: Host
    channel: Channel
    dm: User
    dave: User

    def by_dm(self, command: str, **options: object) -> Interaction:
        return self.host.discord.slash(command, options, channel=self.channel, user=self.dm)

    def by_dave(self, command: str, **options: object) -> Interaction:
        return self.host.discord.slash(command, options, channel=self.channel, user=self.dave)

    def cast(self, line: str = "shield") -> Interaction:
        return self.by_dave("cast", spell=line)

    async def dm_channel(self) -> Channel:
        """Make a `dm-channel` and set it, in one entry."""
        discord, before = self.host.discord, len(self.posts())
        notes = discord.add_channel(self.channel.guild, "notes", only_for=[self.dm, discord.bot])
        self.by_dm("campaign set", option="dm-channel", value=f"<#{notes.id}>")
        await self.host.until(lambda: len(self.posts()) > before)
        return notes

    def posts(self) -> list[Message]:
        """Return what everyone in the channel can see from the bot."""
        return [each for each in self.host.discord.history(self.channel) if each.author.bot and not each.private]

    def posted(self) -> list[int]:
        return [number(post) for post in self.posts()]

    async def post(self, entry: int) -> Message:
        await self.host.until(lambda: entry in self.posted())
        return self.posts()[self.posted().index(entry)]

    async def points(self) -> int:
        status = await self.by_dave("status").answer(PATIENCE)
        return int(re.search(r"(\d+)/\d+ SP", status.text)[1])

    def logged(self, kind: str = "cast") -> dict[int, int]:
        """Return the interaction of each entry of a kind that is on disk, by the entry's number."""
        campaign = "SELECT campaign FROM rows WHERE kind = 'channel' AND key = ?"
        sql = f"SELECT number, interaction FROM entries WHERE kind = ? AND campaign = ({campaign})"
        return dict(query(self.host.database, sql, kind, str(self.channel.id)))

    def fail(self, route: str, status: int | None, **how):
        """Do as `StandIn.fail` does, for this channel's calls alone."""

        def here(call) -> bool:
            interaction = self.host.discord._interactions.get(call.params.get("token"))
            return interaction.channel is self.channel if interaction else self.is_target_of(call)

        return self.host.discord.fail(route, status, when=here, **how)

    def is_target_of(self, call) -> bool:
        return call.params.get("channel") == str(self.channel.id)

    def attempts(self) -> int:
        """Return how many posts through the channel have been answered, well or ill."""
        return sum(call.route == "post" and self.is_target_of(call) for call in self.host.discord.calls if call.status)

    async def catch_up_once(self) -> None:
        """Return once the bot has been round all that it owes, by having it owe another channel a post."""
        other = await self.host.game()
        other.fail("callback", 404)
        other.fail("post", 403)
        other.cast()
        await other.post(3)
