"""Seeded parties with usual sheets, and days of varied casts that they can pay for."""

import csv
import io
from dataclasses import dataclass
from functools import cache
from random import Random

from benchmarks.driver import Bot
from benchmarks.steps import DM, Script, Step, singly
from bot.rules.core import data


@dataclass(frozen=True)
class Style:
    """How one system is played."""

    caster: str
    edition: str
    spell_list: str
    modifiers: tuple[str, ...] = ()


STYLES = {
    "weaving": Style(
        "Dave", "adnd", "wizard", ("+1sp", "hurt 3", "chain 2", "+1sp distracted 2", "mod +2 high ground")
    ),
    "spellpoints": Style("Morg", "adnd", "wizard", ("+1lvl", "+2lvl", "mod -1 rain")),
    "reagents": Style("Ash", "classic", "magic-user"),
    "stamina": Style("Cor", "srd35", "wizard"),
    "mana": Style("Zed", "classic", "magic-user", ("+1mana", "mod +1 ley line", "+1mana mod -1 rain")),
}
SHEET = "level:12 str:10 dex:12 con:13 int:18 wis:14 cha:11 hp:30"
ALWAYS = {"Magic Missile": 1, "Sleep": 1, "Web": 2, "Fireball": 3}  # The command cases count on these,
NEVER = {"Knock", "Fly"}  # and on the lack of these.
SPELLS_A_LEVEL = 5
HAND = (1, 1, 2, 3, 3, 4)  # The levels of one caster's spells in a day.
TARGETS = ("the ogre", "the goblin archers", "the door", "Brother Aldous", "the second ghoul", "the far bank")
NOTES = ("take that", "holding the torch high", "from behind the cart", "if he is still standing")


@cache
def _listed(style: Style, level: int) -> dict[str, bool]:
    """The spells of a level, and whether each has effect dice."""
    rows = csv.DictReader(io.StringIO(data.read(f"spells/{style.edition}.csv")))
    return {
        row["name"]: bool(row["effect"])
        for row in rows
        if (row["list"], row["level"]) == (style.spell_list, str(level))
        and "," not in row["name"]
        and row["name"] not in NEVER
    }


def _book(style: Style, level: int, random: Random) -> list[str]:
    """Up to two with effect dice are sure of a place, since few listed spells have them."""
    listed = _listed(style, level)
    names = random.sample(sorted(listed), len(listed))
    wanted = [name for name in ALWAYS if ALWAYS[name] == level] + [name for name in names if listed[name]][:2]
    return list(dict.fromkeys(wanted + names))[:SPELLS_A_LEVEL]


@dataclass
class Caster:
    name: str
    system: str
    book: dict[int, list[str]]

    @property
    def player(self) -> str:
        return self.name.lower()


@dataclass
class Day:
    """Once `refill` has been played, the casts can be, in any order."""

    refill: Script
    casts: list[Step]


class Party:
    """One caster for each system named. The same seed gives the same sheets at any table."""

    def __init__(self, table: int, seed: int = 0, systems: tuple[str, ...] = tuple(STYLES)) -> None:
        self.table, self.random = table, Random(seed)
        self.casters = []
        for place, system in enumerate(systems):
            style = STYLES[system]
            book = {level: _book(style, level, self.random) for level in sorted(set(HAND))}
            self.casters.append(Caster(style.caster + "abcdefghij"[place] * (system in systems[:place]), system, book))

    def founding(self) -> Script:
        lines = [(DM, "/campaign start")]
        for caster in self.casters:
            spells = ", ".join(name for names in caster.book.values() for name in names)
            purse = " gold:900000000" * (caster.system == "reagents")
            line = f"/caster create name:{caster.name} system:{caster.system} {SHEET}{purse} spells:{spells}"
            lines.append((caster.player, line))
        lines += [
            (DM, "/dm modifier add value:-1 label:howling wind"),
            (DM, "/dm modifier add value:+2 label:dry tinder only:fireball"),
            (DM, f"/dm modifier add value:+1 label:blessed caster:{self.casters[0].name}"),
        ]
        return [Step(who, line, self.table) for who, line in lines]

    def day(self, system: str | None = None) -> Day:
        """For the casters of one system, or for all."""
        casters = [caster for caster in self.casters if system in (None, caster.system)]
        return self.casting([(each, [self.random.choice(each.book[level]) for level in HAND]) for each in casters])

    def casting(self, hands: list[tuple[Caster, list[str]]]) -> Day:
        day = Day([], [])
        for caster, spells in hands:
            if caster.system == "reagents":
                day.refill.append(Step(caster.player, f"/reagents prepare spell:{', '.join(spells)}", self.table))
            day.casts += [Step(caster.player, f"/cast spell:{self._line(caster, name)}", self.table) for name in spells]
        day.refill.append(Step(DM, "/dm rest time:2d", self.table))  # Stamina comes back at a point an hour.
        self.random.shuffle(day.casts)
        return day

    def _line(self, caster: Caster, spell: str) -> str:
        random, words = self.random, [spell.lower()]
        if (modifiers := STYLES[caster.system].modifiers) and random.random() < 0.6:
            words.append(random.choice(modifiers))
        if random.random() < 0.6:
            words.append(f"at {random.choice(TARGETS)}")
        if random.random() < 0.2:
            words.append(f"# {random.choice(NOTES)}")
        return " ".join(words)

    async def live(self, bot: Bot, entries: int) -> list[Step]:
        """Found the campaign and play until its log is this long. It ends rested, ready for the casts returned."""
        founding, last = self.founding(), self.day()
        await bot.play([founding])
        left = entries - len(founding) - len(last.refill)
        while left > 0:
            day = self.day()
            refill = day.refill[-left:]
            casts = day.casts[: left - len(refill)]
            await bot.play([refill])
            await bot.play(singly(casts))
            left -= len(refill) + len(casts)
        await bot.play([last.refill])
        return last.casts


async def refilled(bot: Bot, parties: list[Party], system: str | None = None) -> list[Script]:
    """Rest the parties, and return a day's casts, taking each party in turn."""
    days = [party.day(system) for party in parties]
    await bot.play([day.refill for day in days])
    return [[cast] for turn in zip(*(day.casts for day in days), strict=True) for cast in turn]
