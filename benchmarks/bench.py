"""What the sections share: the run's settings, its bots, and rounds that interleave two of them."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks import driver
from benchmarks.driver import Bot, Sample
from benchmarks.profiles import Profiles
from benchmarks.report import Row
from benchmarks.steps import Script

Batch = tuple[Bot, list[Script]]


@dataclass
class Pairs:
    """One measure's rounds: what is measured, and what it is held against."""

    name: str
    ours: list[Sample] = field(default_factory=list)
    theirs: list[Sample] = field(default_factory=list)

    def cpu(self, most: float | None = None) -> Row:
        return Row(self.name, [each.cpu for each in self.ours], [each.cpu for each in self.theirs], most=most)

    def seconds(self, most: float | None = None) -> Row:
        ours, theirs = ([each.seconds for each in side] for side in (self.ours, self.theirs))
        return Row(f"{self.name}, time to answer", ours, theirs, most=most)


def floor(scripts: list[Script]) -> list[Script]:
    """Return the same scripts, as steps that the bare bot can answer."""
    return [[step.floor() for step in script] for script in scripts]


@dataclass
class Bench:
    folder: Path
    quick: bool
    profiles: Profiles | None = None
    every_row: bool = False

    def shown(self, ranked: list[Row], count: int) -> list[Row]:
        return ranked if self.every_row else ranked[:count]

    @property
    def rounds(self) -> int:
        return 3 if self.quick else 5

    @property
    def target(self) -> tuple[str, ...]:
        return driver.PROFILED if self.profiles else driver.SPELLWRIGHT

    @asynccontextmanager
    async def spellwright(self, tables: int, database: Path) -> AsyncIterator[Bot]:
        async with driver.world(tables) as discord, driver.started(discord, self.target, database) as bot:
            yield bot

    @asynccontextmanager
    async def bare(self, tables: int) -> AsyncIterator[Bot]:
        async with driver.world(tables) as discord, driver.started(discord, driver.BARE) as bot:
            yield bot

    @asynccontextmanager
    async def saving(self, tables: int, database: Path) -> AsyncIterator[Bot]:
        """Run the bare bot that commits one row before each reply."""
        async with driver.world(tables) as discord, driver.started(discord, driver.SAVING, database) as bot:
            yield bot

    async def timed(self, name: str, bot: Bot, scripts: list[Script], in_flight: int) -> Sample:
        if self.profiles:
            return await self.profiles.timed(name, bot, scripts, in_flight)
        return await bot.timed(scripts, in_flight)

    async def round(self, pairs: Pairs, ours: Batch, theirs: Batch, in_flight: int) -> None:
        """Time both sides. They take turns to go first."""
        (other, scripts), ours_first = theirs, len(pairs.ours) % 2
        if ours_first:
            pairs.ours.append(await self.timed(pairs.name, *ours, in_flight))
        pairs.theirs.append(await other.timed(scripts, in_flight))
        if not ours_first:
            pairs.ours.append(await self.timed(pairs.name, *ours, in_flight))

    async def beside_bare(
        self, name: str, bot: Bot, bare: Bot, prepare: Callable[[], Awaitable[list[Script]]], in_flight: int
    ) -> Pairs:
        """Time both bots in rounds, after one to warm up. `prepare` does the untimed work, and says what to time."""
        pairs, scripts = Pairs(name), await prepare()
        await bot.play(scripts, in_flight)
        await bare.play(floor(scripts), in_flight)
        for _ in range(self.rounds):
            scripts = await prepare()
            await self.round(pairs, (bot, scripts), (bare, floor(scripts)), in_flight)
        return pairs
