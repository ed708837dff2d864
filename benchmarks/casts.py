"""What a cast costs: CPU, throughput, Discord calls and disk."""

from functools import partial
from itertools import product
from typing import get_args

from benchmarks import databases, report
from benchmarks.bench import Bench
from benchmarks.party import LEVEL, STYLES, SYSTEMS, Kind, Party, refilled
from benchmarks.report import Grid, Row, Section, Table
from benchmarks.steps import BOARD, Step

CAMPAIGNS = 50
GOALS = {10: 1, 1: 1.5}  # Times the saving bot's CPU, by the casts in flight.
KINDS = get_args(Kind)
CROWD = 50


async def cpu(bench: Bench) -> Section:
    parties, lines = [Party(table, table) for table in range(10 if bench.quick else 20)], {}
    async with (
        bench.spellwright(len(parties), bench.folder / "casts.db") as bot,
        bench.saving(len(parties), bench.folder / "saving.db") as floor,
    ):
        await bot.play([party.founding() for party in parties])
        for (in_flight, goal), kind in product(GOALS.items(), KINDS):
            words, playing = f"{kind.title()}, {in_flight} in flight", parties[: max(5, 2 * in_flight)]
            rows = lines[words] = []
            for system in STYLES:
                prepare = partial(refilled, bot, playing, system, kind)
                rows.append((await bench.beside_bare(f"{words}, {system}", bot, floor, prepare, in_flight)).cpu(goal))
    method = (
        f"CPU for each `/cast`, in parties of six. Level {LEVEL} casters know 20 spells, and cast seeded ones with "
        "varied modifiers and targets. A lasting cast starts a running spell, and a plain one does not. The times "
        "are each line's medians. The saving bot is the bare bot with one row committed through aiosqlite (WAL, "
        "`synchronous=FULL`) before each reply."
    )
    return [Grid("A cast", method, SYSTEMS, lines, ("Spellwright", "Saving bot"))]


async def throughput(bench: Bench) -> Section:
    parties = [Party(table, table) for table in range(10 if bench.quick else 20)]
    async with bench.spellwright(len(parties), bench.folder / "crowd.db") as bot, bench.bare(len(parties)) as bare:
        await bot.play([party.founding() for party in parties])
        name = f"Casts a second, {CROWD} in flight"
        pairs = await bench.beside_bare(name, bot, bare, partial(refilled, bot, parties), CROWD)
    ours, theirs = ([1 / each.seconds for each in side] for side in (pairs.ours, pairs.theirs))
    calls = max(each.calls for each in pairs.ours)
    rows = [
        Row(name, ours, theirs, report.whole, least=1 / 3),
        Row("Discord calls for a cast with no secrets", [calls], unit="{:g}".format, most=1),
    ]
    method = (
        f"All six systems, in {len(parties)} campaigns. The stand-in is one Python process on the same machine, and "
        "its own speed limits the bare bot's figure. The calls are those of the worst round."
    )
    return [Table("Throughput", method, rows)]


async def disk(bench: Bench) -> Section:
    parties, database = (
        [Party(table, table) for table in range(20 if bench.quick else CAMPAIGNS)],
        bench.folder / "disk.db",
    )
    lines: dict[str, list[Row]] = {kind.title(): [] for kind in KINDS}
    async with bench.spellwright(len(parties), database) as bot:
        await bot.play([[*party.founding(), BOARD.at(party.table)] for party in parties])
        for kind, system in product(KINDS, STYLES):
            grown = count = 0
            for _ in range(1 if bench.quick else 2):
                casts = await refilled(bot, parties, system, kind)
                before = databases.log_size(database)
                await bot.play([[Step(cast.who, "/status", cast.table, private=True), cast] for [cast] in casts])
                grown += databases.log_size(database) - before
                count += len(casts)
            lines[kind.title()].append(Row(system, [grown / count], unit=report.whole, most=1000))
    method = (
        "Bytes that each cast adds to the database for good, with its indexes and undo data. Sheets and running "
        "spells are left out, since they do not add up. Each campaign has a live board, and the panel is opened before "
        "each cast."
    )
    return [Grid("Disk", method, SYSTEMS, lines)]
