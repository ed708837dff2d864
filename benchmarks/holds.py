"""The longest that any command keeps every other campaign waiting."""

import marshal
import signal
from collections import defaultdict

from benchmarks import cases, driver, evening, full_campaign, report
from benchmarks.bench import Bench
from benchmarks.cases import Case
from benchmarks.commands import ENTRIES
from benchmarks.party import Party
from benchmarks.report import Listing, Row, Section
from benchmarks.stage import Stage
from benchmarks.steps import TABLES_A_SERVER
from benchmarks.watched import DUMP, Hold
from bot.rules.core import limits

WATCHED = ("benchmarks.watched:main", "run")
GOAL = 0.1
SHOWN = 8


async def take(bot: driver.Bot) -> Hold:
    """Return the longest hold since this was last called."""
    dump = bot.process.folder / DUMP
    bot.process.signal(signal.SIGUSR1)
    await bot.discord.until(dump.exists, driver.PATIENCE)
    hold = Hold(*marshal.loads(dump.read_bytes()))
    dump.unlink()
    return hold


async def longest(bench: Bench) -> Section:
    database, holds = bench.folder / "holds.db", defaultdict[str, Hold](Hold)

    async def watch(discord: Stage, played: list[Case]) -> None:
        async with driver.started(discord, WATCHED, database) as bot:
            bot.files |= cases.FILES | files
            await take(bot)
            for case in played:
                await bot.play([[case.step]])
                holds[case.name] = max(holds[case.name], await take(bot))

    files, first = full_campaign.files(), cases.view("dave", "/status", "the first command after a start")
    async with driver.world(TABLES_A_SERVER) as discord:
        async with driver.started(discord, bench.target, database) as bot:
            await Party(0).live(bot, ENTRIES)
        await watch(discord, full_campaign.filling())
        await watch(discord, [first, *full_campaign.DEAREST, *evening.CASES])

    ranked = sorted(holds, key=holds.__getitem__, reverse=True)
    rows = [Row(name, [holds[name].held], unit=report.whole_milliseconds, most=GOAL) for name in ranked]
    missed = sum(row.missed for row in rows)
    body = [
        [row.name, row.result, *map(report.whole_milliseconds, holds[row.name][1:]), row.goal]
        for row in bench.shown(rows, max(SHOWN, missed))
    ]
    method = (
        f"One campaign is filled to within a few of its limits: {limits.CASTERS.most} characters, {limits.NPCS.most} "
        f"NPCs, {limits.HOMEBREW.most:,} homebrew spells that {len(full_campaign.SCHOLARS)} casters know, "
        f"{2 * limits.RUNNING.most:,} running spells, {limits.MODIFIERS.most} modifiers, and {limits.ITEMS.most} items "
        f"on one sheet. Every command is then played on it. Of {len(rows)} cases, {len(rows) - missed} meet the goal. "
        "These are the longest."
    )
    return [Listing("Holding the event loop", method, ["", "Hold", "The loop's own CPU", "Time passed", "Goal"], body)]
