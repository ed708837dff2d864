"""The panel and each of its controls, in every system and for the longest lists of spells."""

from dataclasses import dataclass

from benchmarks import homebrew, tap_cases
from benchmarks.bench import Bench, Pairs
from benchmarks.cases import Case, post, view
from benchmarks.commands import IN_FLIGHT, play_round
from benchmarks.driver import Bot
from benchmarks.party import STYLES, Party
from benchmarks.report import Grid, Row, Section, Table
from benchmarks.steps import DM, TABLES_A_SERVER, Script, Step

GOAL = 3
PRIEST_LEVEL = 17
PRIEST = Step("pia", f"/caster create name:Pia system:stamina class:cleric level:{PRIEST_LEVEL} int:14 wis:20 hp:60")
LINES = {  # Each shows the dearest of these controls.
    "The panel": ("/status", "panel"),
    "A spell": ("odds",),
    "A target": ("target", "words"),
    "A modifier": ("extras",),
    "Cast": ("cast",),
    "Rest": ("rests",),
    "Spell pickers": ("job", "job-out", "job-page"),
    "Other acts": ("roll", "hp", "press", "rest", "sleep", "wait", "wake", "work", "work-on"),
    "Forms, Recap": ("hp-form", "rest-form", "recap"),
}


@dataclass(frozen=True)
class Player:
    """One column of the table: somebody, and the work that their Rest menu has."""

    column: str
    name: str
    work: list[Case]
    spell: str = "Magic Missile"
    preparing: str = ""
    has_homebrew: bool = False

    def turn(self) -> list[Case]:
        """Return one turn, which is played from the panel after a typed cast. It can be played again and again."""
        who = self.name.lower()
        before = [
            *([(who, self.preparing)] if self.preparing else []),
            (DM, "/dm rest time:7d"),
            (DM, f"/ongoing add name:Bark Hide lasts:1 day on:{self.name} count:9"),
            (who, "/roll dice:d20+3 attack"),
            (who, f"/cast spell:{self.spell} at the door, confirm"),
        ]
        opening = [*(post(*step, timed=False) for step in before), view(who, "/status")]
        return [*opening, *tap_cases.aiming(who, self.spell), *tap_cases.upkeep(who), *self.work]


def _usual(system: str, work: str = "", preparing: str = "", after: tuple[Case, ...] = ()) -> Player:
    name = STYLES[system].caster
    picking = tap_cases.picking(name.lower(), work, swaps=system == "slots") if work else []
    return Player(system.title(), name, [*tap_cases.learning(name.lower()), *picking, *after], preparing=preparing)


def _paging(who: str) -> Case:
    return view(who, ">panel Level", "another page")


PLAYERS = [
    _usual("weaving"),
    _usual("spellpoints"),
    _usual("reagents", "Prepare", "/reagents prepare spell:magic missile x3", (post("ash", ">wait", timed=False),)),
    _usual("stamina"),
    _usual("mana", "Bind", after=(post("zed", ">wait", timed=False),)),
    _usual("slots", "Prepare", "/slots prepare spells:magic missile x3, sleep, web x2, fireball x2"),
    Player("2,000 spells", "Cor", [_paging("cor"), *tap_cases.learning("cor")], has_homebrew=True),
    Player("Priest", "Pia", [_paging("pia")], spell="Flame Strike"),
]


def _founding(table: int, has_homebrew: bool) -> Script:
    scholar = [homebrew.IMPORT.at(table), *homebrew.learning("cor", table)] if has_homebrew else []
    return [*Party(table, table).founding(), PRIEST.at(table), *scholar]


async def _measure(bench: Bench, bot: Bot, bare: Bot, player: Player, tables: list[int]) -> dict[Case, Row]:
    turn = player.turn()
    measured = {case: Pairs(f"{player.column}: {case.name}") for case in turn if case.timed}
    warm_up = {case: Pairs("") for case in measured}
    for pairs in warm_up, *[measured] * bench.rounds:
        await play_round(bench, bot, bare, turn, tables, pairs)
    return {case: pairs.cpu(GOAL) for case, pairs in measured.items()}


def _dearest(rows: dict[Case, Row], controls: tuple[str, ...]) -> Row | None:
    """Return the row of the dearest of these controls, or None if the player has none of them."""
    among = [row for case, row in rows.items() if case.subject.split("`")[1] in controls]
    return max(among, key=lambda row: row.score, default=None)


async def every_control(bench: Bench) -> Section:
    """Play each player's turn in several campaigns at once, each in a server of its own."""
    servers = range(0, 2 * IN_FLIGHT * TABLES_A_SERVER, TABLES_A_SERVER)
    tables = {False: list(servers[:IN_FLIGHT]), True: list(servers[IN_FLIGHT:])}  # By whether they have homebrew.
    async with bench.spellwright(servers.stop, bench.folder / "panel.db") as bot, bench.bare(servers.stop) as bare:
        bot.files["homebrew"] = homebrew.as_csv(homebrew.rows())
        await bot.play([_founding(table, kind) for kind, some in tables.items() for table in some], 1)
        found = {each.column: await _measure(bench, bot, bare, each, tables[each.has_homebrew]) for each in PLAYERS}
    method = (
        f"CPU for each, against a bare reply, in {IN_FLIGHT} campaigns at once. After a typed cast, a player opens the "
        "panel and uses each control in turn. A line that stands for several controls shows the dearest. Cast and the "
        "other acts save an entry, draw the panel again and post, which takes two calls to Discord. The last two "
        f"columns are Stamina casters: a wizard who knows {len(homebrew.NAMES):,} imported spells, and a level "
        f"{PRIEST_LEVEL} cleric."
    )
    if bench.every_row:
        every = sorted((row for rows in found.values() for row in rows.values()), key=lambda row: -row.score)
        return [Table("The panel", method, every)]
    lines = {line: [_dearest(rows, controls) for rows in found.values()] for line, controls in LINES.items()}
    return [Grid("The panel", method, list(found), lines)]
