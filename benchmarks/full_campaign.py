"""A campaign filled to its limits, less the room that the evening's cases need, and its dearest commands."""

from itertools import cycle

from benchmarks import homebrew
from benchmarks.cases import Case, post, view
from benchmarks.party import SHEET, STYLES
from benchmarks.steps import DM, Long, Step
from bot.rules.core import limits
from tests.wire.world import File

SPELLS = limits.HOMEBREW.most - 11
PLAYERS = [f"P{number:02}" for number in range(limits.CASTERS.most - len(STYLES) - 1)]
NPCS = [f"N{number:03}" for number in range(limits.NPCS.most)]
SCHOLARS = [style.caster for style in STYLES.values()] + PLAYERS[: len(STYLES)]  # They know all the homebrew.
MODIFIERS = limits.MODIFIERS.most - 4
WORDS = 140  # In a description: the file is then nearly as large as one may be.
EVERY_NPC = ", ".join(NPCS)


def files() -> dict[str, File]:
    rows = homebrew.rows(SPELLS, WORDS)
    table = "\n".join(["roll,result", *(f"{n},Wild result {n}" for n in range(1, limits.TABLE_ROWS.most + 1))])
    return {
        "homebrew": homebrew.as_csv(rows),
        "workbook": homebrew.as_workbook(rows),
        "table": File("surge.csv", table.encode()),
    }


def _characters() -> list[Case]:
    made = []
    for name, system in zip(PLAYERS + NPCS, cycle(STYLES)):
        who, npc = (DM, " npc:true") if name in NPCS else (name.lower(), "")
        line = f"/caster create name:{name} system:{system} {SHEET}{npc} spells:sleep, web, fireball"
        made.append((view if npc else post)(who, line, "an NPC" if npc else ""))
    return made


def _running() -> list[Case]:
    """As many open spells as may run, and as many secret ones."""
    made = []
    for holders, hidden in (PLAYERS, ""), (NPCS[:100], " hidden:true"):
        for number in range(-(-limits.RUNNING.most // len(holders))):
            line = f"/ongoing add name:Ward {number} lasts:900d on:{', '.join(holders)}{hidden}"
            made.append((view if hidden else post)(DM, line, "on 100"))
    return made


def filling() -> list[Case]:
    spells = ", ".join(homebrew.NAMES[: limits.ITEM_SPELLS.most])
    return [
        view(DM, "/dm import file:workbook", "previewing a workbook"),
        view(DM, "/dm import file:homebrew", "previewing a CSV file"),
        post(DM, "!offer", "importing it"),
        post(DM, "/undo", "that import"),
        Case(homebrew.IMPORT, "at once"),
        view(DM, "/dm import file:table what:surge confirm:true", "a table"),
        *_characters(),
        *(Case(step, "200 names") for name in SCHOLARS for step in homebrew.learning(name.lower(), 0, SPELLS)),
        *(post(DM, f"/dm modifier add value:{(-1) ** n:+} label:omen {n}") for n in range(MODIFIERS)),
        *(post("dave", f"/items add name:Rod {n} spells:{spells} charges:9") for n in range(limits.ITEMS.most - 1)),
        *_running(),
    ]


def _undone(line: str, note: str) -> list[Case]:
    done = Case(Long(DM, line), note)
    return [done, Case(Long(DM, "/undo"), f"after {done.name}")]


DEAREST = [
    view(DM, "/party", "for the DM"),
    view(DM, "/ongoing list", "for the DM"),
    view(DM, "/recap", "for the DM"),
    view(PLAYERS[-1].lower(), "/recap", "after long away"),
    post("dave", "/party share:true", "shared"),
    Case(Step("dave", "?cast spell:zzz", may_be_empty=True), "no match"),
    post("dave", "/cast spell:abras ashne arow", "misspelt"),
    post("cor", "/cast spell:web on the party", "on the party"),
    post("dave", f"/roll dice:{limits.DICE.most}d{limits.SIDES.most}", "the most dice"),
    *_undone(f"/dm round count:{limits.ROUNDS.most}", "the most"),
    *_undone("/dm time by:1000d", "1,000 days"),
    *_undone(f"/dm time by:1000d npcs:{EVERY_NPC}", "1,000 days, with every NPC"),
    *_undone(f"/dm rest time:1000d npcs:{EVERY_NPC}", "1,000 days, with every NPC"),
    *_undone("/campaign set option:stamina.pool value:3*level + int", "a pool's formula"),
    *_undone("/campaign set option:spell-list value:srd35", "the spell list"),
    *_undone(f"/hp change:-1d4 caster:{', '.join(PLAYERS)}", "on the party"),
]
