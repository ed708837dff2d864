"""The longest that any command keeps every other campaign waiting."""

import marshal
import signal
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from benchmarks import cases, driver, evening, full_campaign, report
from benchmarks.bench import Bench
from benchmarks.cases import Case
from benchmarks.commands import ENTRIES
from benchmarks.party import Party
from benchmarks.report import Listing, Row, Section
from benchmarks.stage import Stage
from benchmarks.steps import BOARD, DM, TABLES_A_SERVER, Step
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


async def _play(bench: Bench, bot: driver.Bot, case: Case) -> Hold:
    """Play a case and return its longest hold, or only profile it."""
    if bench.profiles:
        await bench.timed(case.name, bot, [[case.step]], 1)
        return Hold()
    await bot.play([[case.step]])
    return await take(bot)


async def _redraw(bench: Bench, bot: driver.Bot) -> Hold:
    """Post a new board and change what it shows. Return the longest hold while waiting for its edit."""
    for case in Case(BOARD), Case(Step(DM, "/hp change:-1 caster:Dave")):
        await _play(bench, bot, case)
    *_, board = bot.discord.boards.values()
    posted = board.at
    await bot.discord.until(lambda: board.at > posted, driver.PATIENCE)
    return Hold() if bench.profiles else await take(bot)


async def longest(bench: Bench) -> Section:
    """Fill a campaign, and play every case on it with a live board in use."""
    database, holds = bench.folder / "holds.db", defaultdict[str, Hold](Hold)
    files, first = full_campaign.files(), cases.view("dave", "/status", "the first command after a start")

    @asynccontextmanager
    async def watching(discord: Stage) -> AsyncIterator[driver.Bot]:
        async with driver.started(discord, bench.target if bench.profiles else WATCHED, database) as bot:
            bot.files |= cases.FILES | files
            if not bench.profiles:
                await take(bot)
            yield bot

    async def play(bot: driver.Bot, *played: Case) -> None:
        for case in played:
            holds[case.name] = max(holds[case.name], await _play(bench, bot, case))

    async with driver.world(TABLES_A_SERVER) as discord:
        async with driver.started(discord, bench.target, database) as bot:
            await Party(0).live(bot, ENTRIES)
        async with watching(discord) as bot:
            await play(bot, *full_campaign.filling())
        async with watching(discord) as bot:
            await play(bot, first)
            holds["Redrawing the live board"] = await _redraw(bench, bot)
            await play(bot, *full_campaign.TAPS, *full_campaign.DEAREST, *evening.PLAY)
            await play(bot, *full_campaign.ROUNDS, *cases.KEEPING)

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
        f"on a sheet whose two classes have over {limits.KNOWN.most:,} spells. Every command and control is then "
        "played on it, with a live board in use. Last, every running spell is given a count and damage each round. "
        f"Of {len(rows)} cases, {len(rows) - missed} meet the goal. These are the longest."
    )
    return [Listing("Holding the event loop", method, ["", "Hold", "The loop's own CPU", "Time passed", "Goal"], body)]
