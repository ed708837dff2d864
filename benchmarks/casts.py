"""What a cast costs: CPU, throughput, Discord calls and disk."""

from functools import partial

from benchmarks import databases, report
from benchmarks.bench import Bench
from benchmarks.party import STYLES, Party, refilled
from benchmarks.report import Row, Table

CAMPAIGNS = 50
IN_FLIGHT = 10
CROWD = 50


async def cpu(bench: Bench) -> list[Table]:
    many = [Party(table, table) for table in range(20 if bench.quick else CAMPAIGNS)]
    alone = {system: Party(len(many) + n, n, (system,) * IN_FLIGHT) for n, system in enumerate(STYLES)}
    everyone, rows = [*many, *alone.values()], []
    async with bench.spellwright(len(everyone), bench.folder / "casts.db") as bot, bench.bare(len(everyone)) as bare:
        await bot.play([party.founding() for party in everyone])
        for system in STYLES:
            for words, parties, in_flight, goal in (
                (f"{IN_FLIGHT} in flight, {len(many)} campaigns", many, IN_FLIGHT, 3),
                (f"{IN_FLIGHT} in flight, one campaign", [alone[system]], IN_FLIGHT, 3),
                ("1 in flight", many[:10], 1, None),
            ):
                prepare = partial(refilled, bot, parties, system)
                pairs = await bench.beside_bare(f"{system.title()}, {words}", bot, bare, prepare, in_flight)
                rows.append(pairs.cpu(goal))
    method = (
        "CPU of the whole process for each `/cast`. Level 12 casters know 20 spells, and cast seeded ones with varied "
        "modifiers and targets. Pools are refilled between rounds. The one campaign has ten casters."
    )
    return [Table("CPU for a cast", method, rows[0::3] + rows[1::3] + rows[2::3])]


async def throughput(bench: Bench) -> list[Table]:
    parties = [Party(table, table) for table in range(10 if bench.quick else CAMPAIGNS)]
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
        f"All five systems, in {len(parties)} campaigns. The stand-in is one Python process on the same machine, and "
        "its own speed limits the bare bot's figure. The calls are those of the worst round."
    )
    return [Table("Throughput", method, rows)]


async def disk(bench: Bench) -> list[Table]:
    parties, database = [Party(table, table) for table in range(CAMPAIGNS)], bench.folder / "disk.db"
    rows = []
    async with bench.spellwright(len(parties), database) as bot:
        await bot.play([party.founding() for party in parties])
        for system in STYLES:
            grown = count = 0
            for _ in range(1 if bench.quick else 3):
                casts = await refilled(bot, parties, system)
                before = databases.log_size(database)
                await bot.play(casts)
                grown += databases.log_size(database) - before
                count += len(casts)
            rows.append(Row(system.title(), [grown / count], unit="{:,.0f} bytes".format, most=1000))
    method = "Growth of the database for each cast, with its indexes and undo data, after a checkpoint."
    return [Table("Disk", method, rows)]
