"""What a magic system is: one caster's sheet, seen through one set of rules.

A system is pure. It reads the sheet and the house rules, takes its dice as an argument, and changes nothing
but the sheet that it was given, which is the command's own copy.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar, cast

import msgspec
from msgspec import Struct, structs

from bot.rules.core import clock, formulas, limits
from bot.rules.core.dice import Dice, ways
from bot.rules.core.errors import Refusal
from bot.rules.core.options import Option
from bot.rules.core.tables import TableKind
from bot.rules.model import editions
from bot.rules.model.audience import Line
from bot.rules.model.catalog import Catalog
from bot.rules.model.homebrew import with_homebrew
from bot.rules.model.house import House
from bot.rules.model.plan import Band, Check, Mod, Outcome, Plan, band_of
from bot.rules.model.sheet import SCORES, Sheet, Timer
from bot.rules.model.spells import Spell
from bot.rules.reading import names
from bot.rules.reading.request import Request, Word

S = TypeVar("S", bound=Struct)
T = TypeVar("T")

Standing = Callable[[Spell, str], list[Mod]]  # Takes up the DM's modifiers on a spell's `roll` or `cost`.

SUCCESS = "Success"
FULL_SLEEP = 8 * clock.HOUR
SHORT_SLEEP = 5 * clock.HOUR


class Span(Struct):
    """Time that has just passed: a timer's kind, `awake`, or the waking part of an ordinary `day`."""

    kind: str
    minutes: int
    whole: bool = True  # It was not cut short.
    earlier: int = 0  # A broken sleep, already paid for, that this one goes on from.

    @property
    def total(self) -> int:
        return self.earlier + self.minutes

    def slept(self, minutes: int) -> bool:
        return self.kind == "sleep" and self.total >= minutes


class Act(Struct):
    """What a system's own command did: words that follow the caster's name, and the details."""

    title: str
    lines: Sequence[Line | str] = ()


def at(table: Sequence[T], index: int) -> T:
    """A table's row, where the first and last rows stand for everything beyond them."""
    return table[max(0, min(index, len(table) - 1))]


class Magic(ABC, Generic[S]):
    name: ClassVar[str]
    title: ClassVar[str]
    State: ClassVar[type[Struct]]
    edition: ClassVar[str]
    classes: ClassVar[tuple[str, ...]] = ("wizard",)
    lowest_level: ClassVar[int] = 1  # A spell listed below it counts as this level.
    words: ClassVar[Mapping[str, Word]] = {}
    rests: ClassVar[tuple[str, ...]] = ("sleep",)
    rest_advice: ClassVar[Mapping[str, str]] = {}  # What to add when a kind of rest is refused.
    timers: ClassVar[Mapping[str, str]] = {}  # Its own kinds of timer, and what each is called.
    outcomes: ClassVar[Mapping[str, Outcome]]
    bands: ClassVar[Sequence[Band]] = ()  # For a check with none of its own. Old entries rely on them.
    options: ClassVar[Mapping[str, Option]] = {}
    table_kinds: ClassVar[Mapping[str, TableKind]] = {}
    guide: ClassVar[tuple[str, ...]]  # For `/help`.

    def __init__(self, sheet: Sheet, house: House) -> None:
        self.sheet = sheet
        self.house = house
        self.state = self.state_of(sheet)
        self.catalog = self.catalog_for(sheet.caster_class, house)

    @classmethod
    def state_of(cls, sheet: Sheet) -> S:
        """A sheet keeps the state of every system that it has used, so that changing back rerolls nothing."""
        state = sheet.magic.get(cls.name, {})
        if not isinstance(state, cls.State):
            state = sheet.magic[cls.name] = msgspec.convert(state, cls.State)
        return cast(S, state)

    # What the sheet and the house say.

    def option(self, name: str) -> str:
        return self.house.options[f"{self.name}.{name}"]

    def on(self, name: str) -> bool:
        return self.option(name) != "off"

    def score(self, name: str) -> int:
        if name not in self.sheet.scores:
            raise Refusal(f"That needs {self.sheet.name}'s {name.upper()}. Set it with `/caster edit {name}:`.")
        return self.sheet.scores[name]

    def hp(self) -> int:
        if not self.sheet.max_hp:
            raise Refusal("HP are not tracked on this sheet. Set the maximum with `/caster edit hp:` first.")
        return self.sheet.hp

    def needs(self) -> tuple[str, ...]:
        """The scores that a sheet must have."""
        return ("int",)

    def need_book(self, doing: str) -> None:
        if not self.sheet.book:
            raise Refusal(f"{doing} needs the spellbook. When it is to hand, use `/caster edit book:true`.")

    def private(self) -> bool:
        """Whether the house rules keep this caster's numbers and checks from other players."""
        return False

    # Spells.

    @classmethod
    def own_spells(cls, listed: list[Spell]) -> Iterable[Spell]:
        """The list, with whatever the system adds to it."""
        return listed

    @classmethod
    def catalog_for(cls, caster_class: str, house: House) -> Catalog:
        edition = house.options["spell-list"]
        base = _catalog(cls, edition if edition in editions.EDITIONS else cls.edition, caster_class)
        return with_homebrew(base, house.homebrew, caster_class, cls.lowest_level)

    def knows(self, spell: Spell) -> bool:
        return spell.key in self.sheet.known

    def repertoire(self) -> list[Spell]:
        known = self.sheet.known
        return [spell for spell in self.catalog.ordered if spell.key in known]

    def at_hand(self) -> list[Spell]:
        """The spells worth planning when autocomplete looks for what can be cast."""
        return self.repertoire()

    def find(self, typed: str) -> Spell:
        return names.find(typed, self.catalog, self.knows)

    def allowed(self, spell: Spell) -> Spell:
        if spell.banned:
            raise Refusal(f"{spell.name} is banned in this campaign. A DM can lift that with `/dm spell banned:false`.")
        return spell

    def known(self, spell: Spell) -> Spell:
        if not self.knows(self.allowed(spell)):
            self.learnable(spell)
            raise Refusal(
                f"{self.sheet.name} does not know {spell.name}. Use `/spells learn` or `/spells add`, "
                "or add `free` to cast it from a scroll."
            )
        return spell

    def learnable(self, spell: Spell) -> None:
        if self.allowed(spell).listed:
            raise Refusal(
                f"{spell.name} is a {spell.listed} spell, which {self.sheet.name} cannot learn. Cast it from a scroll "
                f"with `free`, or ask a DM to list it with `/dm spell name:{spell.name} level:`."
            )

    def grant(self, spell: Spell, *, by_dm: bool) -> None:
        self.learnable(spell)
        self.sheet.known[spell.key] = spell.name
        limits.KNOWN.check(len(self.sheet.known))

    def learn(self, spell: Spell, dice: Dice) -> Act:
        self.grant(spell, by_dm=False)
        return Act(f"learns {spell.name}", [f"{self.title} needs no roll to learn a spell."])

    def forget(self, key: str) -> None:
        del self.sheet.known[key]

    def mark(self, spell: Spell) -> str:
        """What to say beside a spell in the caster's list."""
        return ""

    def facts(self, spell: Spell) -> list[str]:
        """What this system adds to `/spells info`."""
        return []

    # Keeping the sheet valid.

    def arrive(self) -> None:
        """The caster has just taken up this system, having slept and studied."""

    def enrol(self, dice: Dice) -> list[str]:
        """The sheet was made or edited: check it, and roll whatever it now needs."""
        return []

    def set_points(self, points: int) -> None:
        raise Refusal(f"{self.title} has no pool. Leave out `points:`.")

    def set_gold(self, gold: int) -> None:
        raise Refusal(f"{self.title} keeps no purse. Leave out `gold:`.")

    def settle(self) -> None:
        """Bring what is stored back within range. It runs after every change."""

    # Casting.

    def ready(self) -> None:
        """Refuse if the caster is in no state to act."""

    @abstractmethod
    def plan(self, request: Request) -> Plan:
        """What the cast would cost and roll, or a refusal. The spell is known. It changes nothing."""

    def hint(self, plan: Plan) -> str:
        """The cost in a word or two, for autocomplete."""
        return plan.cost

    def new_plan(self, spell: Spell, level: int = 0, points: int = 0) -> Plan:
        level = level or self.sheet.level
        notes = [formulas.scaled(spell.scaling, level, points)] if spell.scaling else []
        return Plan(self.name, spell.name, effects=formulas.dice_of(spell.effect, level, points), notes=notes)

    def sacrifice(self, plan: Plan, what: str, amount: int) -> None:
        """Add hit points or a score to the price. One point must be left."""
        left = self.hp() if what == "hp" else self.score(what)
        if amount >= left:
            raise Refusal(f"{self.sheet.name} has {left} {what.upper()} and must keep 1. Sacrifice less.")
        plan.spend[what] = amount

    def pay(self, plan: Plan, request: Request, dice: Dice) -> list[str]:
        """Spend what the plan costs. Returns whatever follows the spell."""
        for what, amount in plan.spend.items():
            self.adjust(what, -amount)
        return []

    @classmethod
    def bands_of(cls, check: Check) -> Sequence[Band]:
        return check.bands or cls.bands

    @classmethod
    def outcome(cls, check: Check, rolled: int, modifier: int) -> str:
        bands = cls.bands_of(check)
        return bands[band_of(bands, check.total(rolled, modifier))].outcome

    @classmethod
    def chances(cls, plan: Plan) -> dict[str, Fraction]:
        """The exact chance of each outcome that can happen."""
        check = plan.check
        if check is None:
            return {plan.outcome: Fraction(1)}
        counts = dict.fromkeys(cls.outcomes, 0)
        modifier = check.modifier()
        for rolled, count in enumerate(ways(check.dice, check.sides), check.dice):
            counts[cls.outcome(check, rolled, modifier)] += count
        return {outcome: Fraction(count, check.sides**check.dice) for outcome, count in counts.items() if count}

    # Time.

    def idle(self) -> None:
        if self.sheet.timer:
            raise Refusal(
                f"{self.sheet.name} has a timer running already. Finish it with `/wait`, or end it with `/wake`."
            )

    def start(self, kind: str, minutes: int) -> None:
        self.idle()
        limits.DAYS.check(-(-minutes // clock.DAY))
        self.sheet.timer = Timer(kind, minutes)

    def begin_rest(self, kind: str, mods: list[Mod], dice: Dice) -> list[str]:
        """Refuse a kind of rest that the caster cannot take now, or roll what it needs."""
        return []

    def rest_kinds(self) -> tuple[str, ...]:
        return self.rests

    @abstractmethod
    def advance(self, span: Span) -> list[str]:
        """The only way in which time changes a sheet. `sheet.elapsed` is already at the span's end."""

    # What a DM can adjust.

    def adjustable(self) -> list[str]:
        return (["hp"] if self.sheet.max_hp else []) + [name for name in SCORES if name in self.sheet.scores]

    def adjust(self, what: str, by: int) -> None:
        """Change one of `adjustable`, staying in range. Anything else, left by another system, is ignored."""
        if what == "hp":
            self.sheet.set_hp(self.sheet.hp + by)
        elif what in self.sheet.scores:
            self.sheet.scores[what] = max(1, min(limits.MAX_SCORE, self.sheet.scores[what] + by))

    # Telling.

    @abstractmethod
    def summary(self) -> str:
        """What the caster has left, in one line."""

    def status(self) -> Sequence[Line | str]:
        """The rest of `/status`."""
        return []

    def gauge(self, what: str) -> str:
        """The present state of one of `adjustable`, where `summary` does not give it."""
        if what == "hp":
            return self.sheet.health()
        return f"{what.upper()} {self.sheet.scores[what]}" if what in self.sheet.scores else ""

    def receipt(self, plan: Plan) -> list[str]:
        """What to show after the cost."""
        return [self.summary(), *map(self.gauge, plan.spend)]

    @abstractmethod
    def compare(self, best: Spell, least: Spell) -> list[str]:
        """What a day allows of the caster's best and least spell, and what it risks."""


AnyMagic = Magic[Any]


@cache
def _catalog(system: type[AnyMagic], edition: str, caster_class: str) -> Catalog:
    listed = editions.class_list(edition, caster_class)
    floor = system.lowest_level
    return Catalog(system.own_spells([structs.replace(s, level=floor) if s.level < floor else s for s in listed]))
