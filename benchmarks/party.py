"""Seeded parties with usual sheets, and days of varied casts that they can pay for."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Literal

from benchmarks.driver import Bot
from benchmarks.steps import DM, Script, Step, singly
from bot.rules.model import editions, facts
from bot.rules.model.spells import Spell

Kind = Literal["plain", "lasting"]  # A lasting cast starts a running spell.


@dataclass(frozen=True)
class Style:
    """How one system is played."""

    caster: str
    edition: str
    modifiers: tuple[str, ...] = ()


STYLES = {
    "weaving": Style("Dave", "adnd", ("+1sp", "hurt 3", "chain 2", "+1sp distracted 2", "mod +2 high ground")),
    "spellpoints": Style("Morg", "adnd", ("+1lvl", "+2lvl", "mod -1 rain")),
    "reagents": Style("Ash", "classic"),
    "stamina": Style("Cor", "srd35"),
    "mana": Style("Zed", "classic", ("+1mana", "mod +1 ley line", "+1mana mod -1 rain")),
    "slots": Style("Odo", "adnd"),
}
SYSTEMS = [system.title() for system in STYLES]
PREPARING = {"reagents": "/reagents prepare spell:", "slots": "/slots prepare spells:"}
LEVEL = 12
SHEET = f"level:{LEVEL} str:10 dex:12 con:13 int:18 wis:14 cha:11 hp:30"
ALWAYS = {"Magic Missile": 1, "Sleep": 1, "Web": 2, "Fireball": 3}  # The command cases count on these,
NEVER = {"Knock", "Fly"}  # and on the lack of these.
SPELLS_A_LEVEL = 5
HAND = (1, 1, 2, 3, 3, 4)  # The levels of one caster's spells in a day.
TARGETS = ("the ogre", "the goblin archers", "the door", "Brother Aldous", "the second ghoul", "the far bank")
NOTES = ("take that", "holding the torch high", "from behind the cart", "if he is still standing")


@cache
def _listed(style: Style, level: int) -> dict[str, Spell]:
    spells = editions.class_list(style.edition, "wizard")
    return {
        spell.name: spell
        for spell in spells
        if spell.level == level
        and not (spell.base or spell.listed)
        and "," not in spell.name
        and spell.name not in NEVER
    }


def kind_of(spell: Spell) -> Kind:
    known = facts.of(spell, LEVEL)
    return "lasting" if known.length or known.until_ended else "plain"


def _book(style: Style, level: int, random: Random) -> list[str]:
    """Return a book's spells of one level, with two of each kind. Plain ones with effect dice are preferred."""
    listed = _listed(style, level)
    spells = random.sample(list(listed.values()), len(listed))
    plain = sorted((spell for spell in spells if kind_of(spell) == "plain"), key=lambda spell: not spell.effect)
    lasting = [spell for spell in spells if kind_of(spell) == "lasting"]
    always = [name for name in ALWAYS if ALWAYS[name] == level]
    return list(dict.fromkeys(always + [spell.name for spell in plain[:2] + lasting[:2] + spells]))[:SPELLS_A_LEVEL]


@dataclass
class Caster:
    name: str
    system: str
    book: dict[int, list[str]]

    @property
    def player(self) -> str:
        return self.name.lower()

    def spells(self, level: int, kind: Kind | None) -> list[str]:
        """Return the spells of this level and kind in the caster's book."""
        listed = _listed(STYLES[self.system], level)
        return [name for name in self.book[level] if kind in (None, kind_of(listed[name]))]


@dataclass
class Day:
    """A day's casts, which can be played in any order once `refill` has been."""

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
        """Return the steps that start the campaign, with its casters and three modifiers."""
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

    def day(self, system: str | None = None, kind: Kind | None = None) -> Day:
        """Return a day of seeded casts, for the casters of one system or for all."""
        casters = [caster for caster in self.casters if system in (None, caster.system)]
        hands = [(each, [self.random.choice(each.spells(level, kind)) for level in HAND]) for each in casters]
        return self.casting(hands)

    def casting(self, hands: list[tuple[Caster, list[str]]]) -> Day:
        """Return a day in which each caster casts these spells."""
        day = Day([], [])
        for caster, spells in hands:
            if prepare := PREPARING.get(caster.system):
                copies = ", ".join(f"{name} x{count}" for name, count in Counter(spells).items())
                day.refill.append(Step(caster.player, prepare + copies, self.table))
            day.casts += [Step(caster.player, f"/cast spell:{self._line(caster, name)}", self.table) for name in spells]
        day.refill.append(Step(DM, "/dm rest time:2d", self.table))  # Stamina comes back at a point an hour.
        self.random.shuffle(day.casts)
        return day

    def _line(self, caster: Caster, spell: str) -> str:
        random, words = self.random, [spell.lower()]
        if caster.system == "mana":  # Some of these casts are sure to fail, and the bot would ask first.
            words.append("confirm")
        if (modifiers := STYLES[caster.system].modifiers) and random.random() < 0.6:
            words.append(random.choice(modifiers))
        if random.random() < 0.6:
            friend = random.random() < 0.3
            words.append(f"on {random.choice(self.casters).name}" if friend else f"at {random.choice(TARGETS)}")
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


async def refilled(bot: Bot, parties: list[Party], system: str | None = None, kind: Kind | None = None) -> list[Script]:
    """Rest the parties, and return a day's casts, taking each party in turn."""
    days = [party.day(system, kind) for party in parties]
    await bot.play([day.refill for day in days])
    return [[cast] for turn in zip(*(day.casts for day in days), strict=True) for cast in turn]
