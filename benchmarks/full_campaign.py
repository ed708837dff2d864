"""A campaign filled to its limits, less the room that the evening's cases need, and its dearest commands."""

from dataclasses import replace
from itertools import cycle

from benchmarks import homebrew, tap_cases
from benchmarks.cases import Case, post, view
from benchmarks.party import SHEET, STYLES
from benchmarks.steps import BOARD, DM, Long, Step
from bot.rules.core import limits
from bot.rules.model import editions
from tests.wire.world import File

SPELLS = limits.HOMEBREW.most - 11
PLAYERS = [f"P{number:02}" for number in range(limits.CASTERS.most - len(STYLES) - 1)]
NPCS = [f"N{number:03}" for number in range(limits.NPCS.most)]
SCHOLARS = [style.caster for style in STYLES.values()] + PLAYERS[: len(STYLES)]  # They know all the homebrew.
SAGE, PRIEST = PLAYERS[3], PLAYERS[5]  # On Stamina and on Slots.
MODIFIERS = limits.MODIFIERS.most - 4
WORDS = 140  # In a description: the file is then nearly as large as one may be.
EVERY_NPC = ", ".join(NPCS)


def files() -> dict[str, File]:
    """Return the attachments that `filling` sends."""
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


def _running(more: str = "", note: str = "on 100") -> list[Case]:
    """Return cases that start as many open spells as may run, and as many secret ones."""
    made = []
    for holders, hidden in (PLAYERS, ""), (NPCS[:100], " hidden:true"):
        for number in range(-(-limits.RUNNING.most // len(holders))):
            line = f"/ongoing add name:Ward {number} lasts:900d on:{', '.join(holders)}{hidden}{more}"
            made.append((view if hidden else post)(DM, line, note))
    return made


def _rods(who: str, count: int) -> list[Case]:
    spells = ", ".join(homebrew.NAMES[: limits.ITEM_SPELLS.most])
    return [post(who, f"/items add name:Rod {n} spells:{spells} charges:9") for n in range(count)]


def _longest_lists() -> list[Case]:
    """Return cases that give two scholars a cleric's list too, and the sage every wizard's spell and item."""
    sage, priest = SAGE.lower(), PRIEST.lower()
    spells = editions.class_list("srd35", "wizard")
    names = [spell.name for spell in spells if not (spell.base or spell.listed or "," in spell.name)]
    return [
        *(post(who, f"/caster edit level:{limits.MAX_LEVEL} int:20 wis:20") for who in (sage, priest)),
        *(Case(step, "200 names") for step in homebrew.granting(sage, 0, names)),
        post(sage, f"/caster multiclass class:cleric level:{limits.MAX_LEVEL} system:stamina"),
        post(priest, f"/caster multiclass class:cleric level:{limits.MAX_LEVEL} system:slots"),
        *_rods(sage, limits.ITEMS.most),
    ]


def filling() -> list[Case]:
    """Return the cases that fill the campaign."""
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
        *_rods("dave", limits.ITEMS.most - 1),
        *_longest_lists(),
        *_running(),
    ]


def _undone(line: str, note: str) -> list[Case]:
    done = Case(Long(DM, line), note)
    return [done, Case(Long(DM, "/undo"), f"after {done.name}")]


def _noted(cases: list[Case], note: str) -> list[Case]:
    return [replace(case, note=", ".join(filter(None, (case.note, note)))) for case in cases]


def _panel(who: str, note: str, *work: Case) -> list[Case]:
    """Return the cases for a scholar's panel, Rest menu and some work."""
    return _noted([view(who, "/status"), view(who, ">rests"), *work], note)


_SAGE, _PRIEST, _NOVICE = SAGE.lower(), PRIEST.lower(), PLAYERS[-1].lower()
TAPS = [
    *_panel(_SAGE, "the most spells and items", view(_SAGE, ">panel Back"), *tap_cases.aiming(_SAGE, "")),
    *_panel(_PRIEST, "a priest on Slots", view(_PRIEST, ">job Prepare the day's list as cleric", "opening a list")),
    *_noted([view(_PRIEST, ">job", "adding a spell")], "a priest on Slots"),
    *_panel(_NOVICE, "a novice", view(_NOVICE, ">job Learn", "learning"), view(_NOVICE, ">job-page", "learning")),
    *(case for system, style in STYLES.items() for case in _panel(style.caster.lower(), f"a scholar on {system}")),
    *(
        view(who, f"/cast spell:{homebrew.NAMES[SPELLS - 1]}", f"refused with fixes, {note}", says="Tarn")
        for who, note in ((_PRIEST, "not prepared"), ("ash", "with no dose"), (_NOVICE, "not known"))
    ),
    view(DM, "/status", "with a menu of every character", says="character"),
    view(DM, "/odds spell:Dave: fireball", "with every character as a target"),
    view(DM, ">odds Targets: N", "another page of targets"),
    view(DM, ">target N", "among every character"),
]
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
EACH = limits.ROUND_DICE.most // (2 * limits.RUNNING.most)  # Dice, so that one round rolls as many as it may.
ROUNDS = [  # These come last, since no more than one round can then be passed at once.
    Case(BOARD, "posting a board of every character"),
    *_running(f" each:{EACH}d4 count:99", "on 100, with a count and damage"),
    *_undone("/dm round", "rolling the most dice"),
    Case(Long(DM, "/dm round"), "rolling the most dice"),
    *_noted([view(_SAGE, "/status"), post(_SAGE, ">press Use")], "with the most counts and damage"),
    Case(Long(DM, f"/apply caster:{', '.join(PLAYERS)}"), "a round's damage, on the party"),
    Case(Long(DM, f"/ongoing use name:Ward 9 on:{', '.join(PLAYERS)}"), "on the party"),
    *_undone("/dm time by:1h", "with damage left unrolled"),
]
