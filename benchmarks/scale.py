"""10,000 campaigns and 1,000,000 entries, against a database that holds one new campaign."""

import asyncio
import os
import time
from pathlib import Path

from benchmarks import databases, driver, report
from benchmarks.bench import Bench, Pairs, floor
from benchmarks.driver import Bot
from benchmarks.party import Party, refilled
from benchmarks.report import Row, Section, Table
from benchmarks.stage import Stage
from benchmarks.steps import BOARD, DM, Step, singly
from bot.ui.boards import PAUSE_SECONDS
from tests.wire.rest import UPLOAD_LIMIT

BIG, SMALL = 0, 1  # The tables of the big campaign, and of the one that all the others copy.
PLAYED = 2_000  # The big campaign's entries that real commands make.
SMALL_ENTRIES = 90
GOAL = 1.2
REPEATS = 20  # Casts that one caster can pay for between rests.
REST = Step(DM, "/dm rest time:2d", BIG)


async def _build(bench: Bench, large: Path, empty: Path, campaigns: int) -> list[Step]:
    """Make both databases, and return casts that every small campaign can pay for."""
    async with bench.spellwright(1, empty) as bot:
        await bot.play([Party(BIG).founding()])
    async with bench.spellwright(2, large) as bot:
        await Party(BIG).live(bot, PLAYED)
        casts = await Party(SMALL).live(bot, SMALL_ENTRIES)
    with databases.editing(large) as db:
        databases.replicate(db, SMALL, range(SMALL + 1, campaigns))
        databases.lengthen(db, BIG, campaigns * 100 - (campaigns - 1) * SMALL_ENTRIES)
    with large.open("r+b") as file:  # Or the first commits would wait for all of it to be written.
        os.fsync(file.fileno())
    return casts


async def _start_up(bench: Bench, sides: list[tuple[Stage, Path]]) -> Row:
    times: dict[Path, list[float]] = {database: [] for _, database in sides}
    for _ in range(bench.rounds):
        for discord, database in sides:
            start = time.perf_counter()
            async with driver.started(discord, driver.SPELLWRIGHT, database) as bot:
                await bot.play([[Step("dave", "/status", BIG, private=True)]])
                times[database].append(time.perf_counter() - start)
    ours, theirs = times.values()
    return Row("Start-up, to the first answer", ours, theirs, report.seconds, most=GOAL)


async def _in_the_big_campaign(bench: Bench, large: Bot, empty: Bot) -> list[Row]:
    """Measure the same commands in both bots, each with a live board."""
    names = "`/cast`", "`/status`, the panel", "`/log`", "`/undo`", "`/cast again`", "`/roll` by its label"
    measures = {name: Pairs(name) for name in names}
    parties = {large: Party(BIG), empty: Party(BIG)}  # They cast the same spells.
    for bot in parties:
        await bot.play([[BOARD.at(BIG)]])
    for _ in range(1 + 2 * bench.rounds):
        casts, _ = [await refilled(bot, [party]) for bot, party in parties.items()]
        players = [cast.who for [cast] in casts]
        batches = (
            ([], [cast for [cast] in casts]),
            ([], [Step(who, "/status", BIG, private=True) for who in players]),
            ([], [Step(who, "/log", BIG, private=True) for who in players]),
            ([], [Step(DM, "/undo", BIG)] * (len(casts) // 2)),
            ([REST, Step("cor", "/cast spell:magic missile", BIG)], [Step("cor", "/cast spell:again", BIG)] * REPEATS),
            ([Step("dave", "/roll dice:d20+5 attack", BIG)], [Step("dave", "/roll dice:attack", BIG)] * REPEATS),
        )
        for pairs, (before, steps) in zip(measures.values(), batches, strict=True):
            for bot in parties:
                await bot.play([before])
            await bench.round(pairs, (large, singly(steps)), (empty, singly(steps)), 1)
    for pairs in measures.values():  # The first round warms up.
        del pairs.ours[0], pairs.theirs[0]
    return [*(pairs.cpu(GOAL) for pairs in measures.values()), measures["`/cast`"].seconds(GOAL)]


async def _in_cold_campaigns(bench: Bench, large: Bot, empty: Bot, casts: list[Step], campaigns: int) -> list[Row]:
    party, pairs = Party(BIG), Pairs("`/cast`, each in a campaign not yet in memory")
    untouched = iter(party.random.sample(range(SMALL, campaigns), len(casts) * bench.rounds))
    for _ in range(bench.rounds):
        cold = singly([cast.at(next(untouched)) for cast in casts])
        await bench.round(pairs, (large, cold), (empty, await refilled(empty, [party])), 1)
    return [pairs.cpu(GOAL)]


async def _memory(bench: Bench, large: Bot, campaigns: int) -> Row:
    """Post a live board and open a panel in every campaign, and measure once each board has been checked."""
    touches = [[BOARD.at(table), Step("dave", "/status", table, private=True)] for table in range(campaigns)]
    await large.play(touches, 50)
    await asyncio.sleep(PAUSE_SECONDS)
    await large.idle()
    async with bench.bare(campaigns) as bare:
        await bare.play(floor(touches), 50)
        name = "Memory, with a live board and a panel in every campaign"
        return Row(name, [large.process.rss()], [bare.process.rss()], report.mebibytes, most=2)


async def _files(bench: Bench, large: Bot) -> list[Row]:
    rows = []
    for name, line in ("Export", "/campaign export"), ("CSV", "/log csv:true"):
        sample = await bench.timed(name, large, [[Step(DM, line, BIG, private=True)]], 1)
        [file] = large.latest[driver.server_id(BIG)].files
        rows.append(Row(f"{name} of the big campaign", [sample.seconds], unit=report.seconds))
    size = Row(f"CSV, size of `{file.name}`", [len(file.data)], unit="{:,.0f} bytes".format, most=UPLOAD_LIMIT)
    return [*rows, size]


async def scale(bench: Bench) -> Section:
    """Measure commands, memory, files and start-up on the large database."""
    campaigns = 1_000 if bench.quick else 10_000
    large_file, empty_file = bench.folder / "large.db", bench.folder / "empty.db"
    casts = await _build(bench, large_file, empty_file, campaigns)
    entries, size = databases.count_entries(large_file), large_file.stat().st_size
    async with driver.world(campaigns) as one, driver.world(campaigns) as other:
        async with (
            driver.started(one, bench.target, large_file) as large,
            driver.started(other, bench.target, empty_file) as empty,
        ):
            speed = await _in_the_big_campaign(bench, large, empty)
            speed += await _in_cold_campaigns(bench, large, empty, casts, campaigns)
            sizes = [await _memory(bench, large, campaigns), *await _files(bench, large)]
        start_up = await _start_up(bench, [(one, large_file), (other, empty_file)])
    method = (
        f"{campaigns:,} campaigns in {len(one.guilds):,} servers hold {entries:,} entries ({report.mebibytes(size)}), "
        f"{entries - (campaigns - 1) * SMALL_ENTRIES:,} of them in the big campaign. The near-empty database has that "
        "campaign's party, always in memory, and its bot sees the same channels. Figures are CPU unless they say "
        "otherwise, one command at a time. The big campaign has a live board, and at start-up every campaign has one. "
        "The operating system has the file cached."
    )
    return [
        Table("As history grows", method, [*speed, start_up], ("Large", "Near-empty")),
        Table(
            "Memory and files",
            "On that large database. Memory is resident, beside a bare bot that answered in the same channels.",
            sizes,
        ),
    ]
