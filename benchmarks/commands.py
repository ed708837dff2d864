"""Every other command, button and autocomplete, on a usual campaign."""

from statistics import median

from benchmarks import databases
from benchmarks.bench import Bench, Pairs, floor
from benchmarks.cases import FILES, Case
from benchmarks.driver import Bot
from benchmarks.evening import CASES, uncovered
from benchmarks.party import Party
from benchmarks.report import Section, Table
from benchmarks.steps import TABLES_A_SERVER, singly

ENTRIES = 2_000
IN_FLIGHT = 10
GOAL = 5
SHOWN = 8
BARE_BATCH = 30  # A smaller batch would make the bare bot look slow, as it wakes with cold caches.


async def play_round(
    bench: Bench, bot: Bot, bare: Bot, cases: list[Case], tables: list[int], measured: dict[Case, Pairs]
) -> None:
    """Play the cases in order, each at all the tables at once, and add a round to each that is timed."""
    for case in cases:
        chosen = tables[:1] if case.heavy else tables
        scripts = singly([case.step.at(table + case.step.table) for table in chosen])
        if case.timed:
            beside = floor(scripts) * (BARE_BATCH // len(chosen))
            await bench.round(measured[case], (bot, scripts), (bare, beside), IN_FLIGHT)
        else:
            await bot.play(scripts)


async def every_command(bench: Bench) -> Section:
    """Measure every case. Each round plays them on fresh copies of one campaign, each in a server of its own."""
    database = bench.folder / "commands.db"
    copies = [TABLES_A_SERVER * (1 + copy) for copy in range(1 + IN_FLIGHT * bench.rounds)]
    tables = copies[-1] + TABLES_A_SERVER
    async with bench.spellwright(1, database) as bot:
        if missing := uncovered(bot.discord.commands):
            raise SystemExit(f"benchmarks/evening.py has no case for: {', '.join(missing)}")
        await Party(0).live(bot, ENTRIES)
    with databases.editing(database) as db:
        databases.replicate(db, 0, copies)

    measured = {case: Pairs(case.name) for case in CASES if case.timed}
    async with bench.spellwright(tables, database) as bot, bench.bare(tables) as bare:
        bot.files |= FILES
        warm_up = [[case.step.at(copies[0] + case.step.table) for case in CASES]]
        await bot.play(warm_up)
        await bare.play(floor(warm_up))
        for first in range(1, len(copies), IN_FLIGHT):
            await play_round(bench, bot, bare, CASES, copies[first : first + IN_FLIGHT], measured)
    rows = {case: pairs.cpu(None if case.heavy else GOAL) for case, pairs in measured.items()}
    ranked = sorted(rows, key=lambda case: -rows[case].score)
    usual, heavy = [rows[case] for case in ranked if not case.heavy], [rows[case] for case in ranked if case.heavy]
    missed = sum(row.missed for row in usual)
    listed = [row for row in usual if bench.every_row or not row.name.startswith("Control")]
    method = (
        f"CPU for each, sent at once to {IN_FLIGHT} campaigns of six casters, three modifiers and {ENTRIES:,} entries. "
        f"Of {len(usual)} commands, buttons, controls and autocompletes, {len(usual) - missed} meet the goal, and the "
        f"median is {median(row.score for row in usual):.1f}x. These are the dearest, leaving out controls, which "
        "have the panel's table."
    )
    whole = f"These handle each of the {ENTRIES:,} entries, so they cannot cost a fixed multiple of one reply."
    return [
        Table("Every command", method, bench.shown(listed, max(SHOWN, sum(row.missed for row in listed)))),
        Table("Commands on the whole log", whole, heavy),
    ]
