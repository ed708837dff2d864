"""100 campaigns that each have 2,000 homebrew spells, against one."""

import shutil
from itertools import product

from benchmarks import databases, homebrew, report
from benchmarks.bench import Bench, Pairs
from benchmarks.party import Party
from benchmarks.report import Row, Section, Table
from benchmarks.steps import DM, Step, singly

CAMPAIGNS = 100
GOAL = 1.5
ASKED = {
    "`/status`": Step("dave", "/status", private=True),
    "`/cast`": Step("cor", "/cast spell:magic missile at the ogre"),
    "Autocomplete `/cast spell:`": Step("dave", "?cast spell:f"),
    "A priest's autocomplete": Step("pia", "?cast spell:c"),
}
PRIEST = Step("pia", "/caster create name:Pia system:stamina class:cleric level:12 int:12 wis:18 hp:30")
REST = Step(DM, "/dm rest time:2d")
STRETCH = 30  # Casts that one caster can pay for between rests.


def _own_spell(table: int) -> Step:
    """Return a step that makes this copy differ from the others, which a cache might otherwise take for one."""
    return Step(DM, f"/dm spell name:{homebrew.NAMES[table]} cost:{1 + table}", table)


async def many_campaigns(bench: Bench) -> Section:
    """Measure commands that go round the campaigns in turn, which is the worst order for a cache."""
    one_file, many_file = bench.folder / "library.db", bench.folder / "libraries.db"
    async with bench.spellwright(1, one_file) as bot:
        bot.files["homebrew"] = homebrew.as_csv(homebrew.rows())
        await bot.play([[*Party(0).founding(), PRIEST, homebrew.IMPORT]])
    shutil.copy(one_file, many_file)
    with databases.editing(many_file) as db:
        databases.replicate(db, 0, range(1, CAMPAIGNS))

    tables, measures = range(CAMPAIGNS), {name: Pairs(name) for name in ASKED}
    async with bench.spellwright(CAMPAIGNS, many_file) as many, bench.spellwright(CAMPAIGNS, one_file) as one:
        await many.play([[_own_spell(table), *(step.at(table) for step in ASKED.values())] for table in tables], 1)
        await one.play([[_own_spell(0), *ASKED.values()]])
        for (name, step), _ in product(ASKED.items(), range(2 if bench.quick else 3)):
            await one.play([[REST]])
            ours, theirs = singly([step.at(table) for table in tables]), singly([step] * STRETCH)
            await bench.round(measures[name], (many, ours), (one, theirs), 1)
        memory = Row("Memory", [many.process.rss()], [one.process.rss()], report.mebibytes)
    method = (
        f"Each campaign has {len(homebrew.NAMES):,} homebrew spells. Commands go one at a time round all {CAMPAIGNS} "
        "in turn, against the same commands to a bot that has one. The priest, a level 12 Stamina cleric, can cast the "
        "whole list. Figures are CPU."
    )
    rows = [*(pairs.cpu(GOAL) for pairs in measures.values()), memory]
    return [Table("Much homebrew", method, rows, (f"{CAMPAIGNS} campaigns", "One"))]
