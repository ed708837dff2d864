"""How long commands wait while the bot takes its daily backup of a million entries."""

import asyncio
import os
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

from benchmarks import databases, driver, holds, report, watched
from benchmarks.bench import Bench
from benchmarks.party import Party
from benchmarks.report import Listing, Row, Section
from benchmarks.steps import Step
from bot import formats
from bot.hosting.backups import Backups
from bot.store.rotation import Rotation
from tests.wire.process import running

PLAYED = 2_000  # The entries that real commands make.
QUIET_COMMANDS = 300
PAUSE_SECONDS = 0.01
BEGIN = "begin"
ROLL = Step("dave", "/roll dice:d20")


def main() -> int:
    """Run the watched bot, whose backup waits until there is a file called `begin` in its folder."""
    tend = Backups.tend

    async def when_told(self: Backups) -> None:
        while not Path(BEGIN).exists():  # noqa: ASYNC110, ASYNC240
            await asyncio.sleep(0.05)
        await tend(self)

    Backups.tend = when_told
    return watched.main()


def _fill(database: Path, entries: int) -> None:
    """Lengthen the log, and take yesterday's backup, which today's will have to drop."""
    with databases.editing(database) as db:
        databases.lengthen(db, 0, entries)
    with database.open("r+b") as file:  # Or the first commits would wait for all of it to be written.
        os.fsync(file.fileno())
    Rotation(database, database.with_name("backups"), 1, formats.DOCUMENTS).tend(datetime.now() - timedelta(days=1))


async def _measure(name: str, bot: driver.Bot, enough: Callable[[int], bool]) -> list[str]:
    """Roll dice, one commit after another, until that is enough. Return a line of the table."""
    answers: list[float] = []
    while not enough(len(answers)):
        start = time.perf_counter()
        await bot.play([[ROLL]], 1)
        answers.append(time.perf_counter() - start)
        await asyncio.sleep(PAUSE_SECONDS)
    hold = Row(name, [(await holds.take(bot)).held], unit=report.whole_milliseconds, most=holds.GOAL)
    times = map(report.whole_milliseconds, (median(answers), max(answers)))
    return [name, hold.result, *times, report.whole(len(answers)), hold.goal]


async def longest(bench: Bench) -> Section:
    database, entries = bench.folder / "backed-up.db", 100_000 if bench.quick else 1_000_000
    async with bench.spellwright(1, database) as bot:
        await Party(0).live(bot, PLAYED)
    await asyncio.to_thread(_fill, database, entries)
    env = {"SPELLWRIGHT_DB": str(database), "BACKUP_KEEP": "1"}
    async with (
        driver.world(1) as discord,
        running(discord, "benchmarks.backup:main", "run", env=env, within=driver.PATIENCE) as process,
    ):

        def backed_up(_: int) -> bool:
            if "The backup failed" in process.output:
                raise driver.Refused("The backup failed")
            return "Took a backup" in process.output

        bot = driver.Bot(discord, process)
        await bot.play([[ROLL]])
        await holds.take(bot)
        quiet = await _measure("With no backup", bot, lambda count: count >= QUIET_COMMANDS)
        start = time.perf_counter()
        (process.folder / BEGIN).touch()
        busy = await _measure("During the backup", bot, backed_up)
        seconds = time.perf_counter() - start
    method = (
        f"The bot copies and checks a database of {entries:,} entries ({report.mebibytes(database.stat().st_size)}), "
        f"and drops yesterday's copy. That took {report.seconds(seconds)}. Meanwhile a player sends `/roll` again and "
        "again, and each answer waits for its commit."
    )
    head = ["", "Longest hold", "Median answer", "Slowest answer", "Commands", "Goal"]
    return [Listing("Holding the event loop during a backup", method, head, [quiet, busy])]
