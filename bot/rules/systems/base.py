"""What a magic system is: one casting of one sheet, under one set of rules.

A system is pure. It reads the sheet and the house rules, takes its dice as an argument, and changes nothing but the
sheet that it was given, which is the command's own copy. It has resources and makes plans; shared code pays them.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from sys import intern
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

import msgspec
from msgspec import Struct

from bot.rules.core import formulas
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model import facts
from bot.rules.model.audience import Line
from bot.rules.model.catalog import Catalog
from bot.rules.model.gauge import Gauge
from bot.rules.model.house import House
from bot.rules.model.plan import Check, Mod, Plan
from bot.rules.model.report import Report
from bot.rules.model.sheet import Casting, Rest, Timer, WorkKind
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.resources.body import Body
from bot.rules.resources.ledger import Ledger, Resource
from bot.rules.resources.pool import Pool
from bot.rules.resources.spellbook import Spellbook
from bot.rules.systems.span import FULL_SLEEP, Span
from bot.rules.systems.spec import Spec
from bot.rules.systems.tuning import TRAINED

S = TypeVar("S", bound=Struct)


SUCCESS = "Success"


class System(ABC, Generic[S]):
    spec: ClassVar[Spec]
    State: ClassVar[type[Struct]]  # What it stores on a casting.

    def __init__(self, body: Body, key: str, house: House) -> None:
        self.body, self.sheet, self.house = body, body.sheet, house
        self.key = intern(key)  # A default is left out on disk only if it is the same object, as `FIRST` must be.
        self.casting = casting = body.sheet.castings[key]
        self.level = casting.level
        state = casting.states.get(self.spec.name, {})
        if not isinstance(state, self.State):
            state = casting.states[self.spec.name] = msgspec.convert(state, self.State)
        self.state = cast(S, state)
        self.choose_list()

    def scratch(self) -> Self:
        """Return the same casting on a copy of the sheet, to try things on."""
        return type(self)(Body(self.sheet.scratch()), self.key, self.house)

    # What every system writes.

    @abstractmethod
    def resources(self) -> list[Resource]:
        """Return what a plan can spend and a DM can adjust, besides the body's own."""

    @abstractmethod
    def plan(self, request: Request) -> Plan:
        """Return what a cast of a known spell would cost and roll, or refuse it. It changes nothing."""

    @abstractmethod
    def advance(self, span: Span) -> list[str]:
        """Credit time that has passed, and return the news.

        It is the only way in which time changes a casting, and `sheet.elapsed` is already at the span's end.
        """

    @abstractmethod
    def summary(self) -> list[Gauge | str]:
        """Return what the caster has left, as the parts of one line."""

    @abstractmethod
    def compare(self, best: Spell, least: Spell) -> list[str]:
        """Return what a day allows of the caster's best and least spell, and what casting them risks."""

    # What a system may add.

    @property
    def book(self) -> Spellbook:
        return Spellbook(self.body, self.casting, self.catalog)

    def needed_scores(self) -> tuple[str, ...]:
        """Return the scores that a sheet must have to use this system."""
        return ("int", *self.scores_in_rules())

    def enrol(self, dice: Dice, *, arriving: bool) -> list[str]:
        """Check a sheet that was made or edited, roll what it needs, and return what to say.

        A caster who is `arriving` has just slept and studied.
        """
        return []

    def normalize(self) -> None:
        """Bring what is stored back within range. It runs after every change."""

    def need_able(self) -> None:
        """Refuse if the character is in no state to act."""

    def is_able(self) -> bool:
        """Return whether `need_able` would let the character act."""
        try:
            self.need_able()
        except Refusal:
            return False
        return True

    def after_cast(self, request: Request, dice: Dice) -> list[str]:
        """Do whatever follows once the plan is paid, and return it in words."""
        return []

    def saw_cast(self, spell: Spell) -> None:
        """Note that the character has cast a spell, by this class or by another."""

    def spell_began(self, entry: int, seconds: int) -> None:
        """Note the entry of a cast whose plan has `most_rounds`, and when it runs out, from this minute's start."""

    def awaits(self) -> int:
        """Return the entry of the spell whose end the casting is waiting for, or 0."""
        return 0

    def spell_ended(self) -> list[str]:
        """Bring on whatever waited for that spell to end, and return the news."""
        return []

    def is_affected_by(self, spell: str) -> bool:
        """Return whether a spell of this name would change the casting, if it were cast on the character."""
        return False

    def receive(self, spell: str) -> list[str]:
        """Take the effect of a spell that was cast on the character, and return the news."""
        return []

    def applies_effects(self) -> bool:
        """Return whether an outcome's suggested effect is applied as the spell is cast, with no word from a DM."""
        return False

    @classmethod
    def mend(cls, body: Body, house: House) -> None:
        """Give back sacrificed scores as time passes. It is called whichever system the character now uses."""

    def is_priced(self, plan: Plan) -> bool:
        """Return whether the plan has a price that took the DM's cost modifiers, as any paid from a `Pool` does."""
        return any(isinstance(each, Pool) and each.key in plan.spend for each in self.resources())

    def unpriced(self, plan: Plan, mods: list[Mod]) -> list[str]:
        """Return a note for each of the DM's cost modifiers that had no price to change."""
        if self.is_priced(plan):
            return []
        return [f"The DM's {mod.value:+} for {mod.label} does not change this cost." for mod in mods]

    def rests(self) -> tuple[Rest, ...]:
        """Return those of `spec.rests` that do something for the caster now."""
        return self.spec.rests

    def rest_advice(self, kind: Rest) -> str:
        """Return what to add when this kind of rest is refused."""
        return self.spec.rest_advice.get(kind, "")

    def full_rest(self, kind: Rest) -> int:
        """Return the minutes of one of `rests` to take when no length is given."""
        return FULL_SLEEP

    def last_study(self) -> int | None:
        """Return when the caster last did the system's own study, or None if the system has none."""
        return None

    def begin_study(self) -> Report:
        """Start the system's own study. It is called only where there is a `last_study`."""
        raise NotImplementedError

    def begin_rest(self, kind: Rest, mods: list[Mod], dice: Dice) -> list[str]:
        """Refuse one of `rests` that the caster cannot take now, or roll what it needs."""
        return []

    @classmethod
    def is_private(cls, casting: Casting, house: House) -> bool:
        """Return whether the house rules keep this caster's numbers and checks from other players."""
        return False

    def refills(self, night: Span) -> bool:
        """Return whether this night would leave the caster's magic the same, whatever they had cast before it."""
        return False

    def keeps_secrets(self) -> bool:
        """Return whether the casting may now hold something that its player must not know."""
        return False

    def condition(self) -> str:
        """Return how the caster is, where gauges do not say. It follows the summary, and a cast's cost."""
        return ""

    def status(self) -> Sequence[Line | str]:
        """Return the lines that this system adds to `/status`."""
        return []

    def facts(self, spell: Spell) -> list[str]:
        """Return the lines that this system adds to `/spells info`."""
        return []

    def at_hand(self) -> list[Spell]:
        """Return the spells worth planning when autocomplete looks for what can be cast."""
        return self.book.repertoire()

    def hint(self, plan: Plan) -> str:
        """Return a plan's cost in a word or two, for autocomplete."""
        return f"{plan.spend[Pool.key]} {self.unit}" if Pool.key in plan.spend else plan.cost

    @property
    def caster_level(self) -> int:
        """The level at which their spells take effect, which for some classes is below their own."""
        return self.level

    @property
    def unit(self) -> str:
        return self.house.option(self.spec.unit_option) if self.spec.unit_option else self.spec.unit

    @classmethod
    def outcome(cls, check: Check, rolled: int, modifier: int) -> str:
        """Return the name of the outcome for a check's dice and total modifier."""
        return (check.outcomes or tuple(cls.spec.outcomes))[check.band(rolled, modifier)]

    @property
    def kept_list(self) -> str:
        """The spell list that the casting took, in a system with `Spec.classes_by_list`."""
        return ""

    # What a system can use.

    def choose_list(self) -> None:
        """Work out the casting's spell list. A system that changes its `kept_list` calls it again."""
        self.edition = self.spec.list_for(self.casting.caster_class, self.house, self.kept_list)
        self._catalog: Catalog | None = None

    @property
    def catalog(self) -> Catalog:
        self._catalog = self._catalog or self.spec.catalog_of(self.edition, self.casting.caster_class, self.house)
        return self._catalog

    def own(self, option: str) -> int | None:
        """Return the DM's own figure for this caster under an option, or None if they have set none."""
        return self.house.own(option, self.level, self.sheet.scores)

    def is_proficient(self, option: str) -> bool:
        """Return whether the caster has the proficiency that a `tuning.proficiency` option gives."""
        return self.sheet.trained if self.house.option(option) == TRAINED else self.house.on(option)

    def how_to_be_proficient(self, option: str) -> str:
        """Return how a caster who lacks that proficiency could get it."""
        if self.house.on(option):
            return f"Here it needs a proficiency. If {self.sheet.name} has it, use `/caster edit trained:true`."
        return f"A DM can allow it with `/campaign set option:{option} value:on`."

    def scores_in_rules(self) -> list[str]:
        """Return the scores that the DM's formulas for this system use."""
        return self.house.scores_in(*(name for name, option in self.spec.options.items() if option.scored))

    def ledger(self) -> Ledger:
        return Ledger(self.resources(), self.body.ledger)

    def line(self) -> str:
        """Return the summary and the condition as one line."""
        return " · ".join(filter(None, [*map(str, self.summary()), self.condition()]))

    def start(self, work: WorkKind, minutes: int, bears_fruit: int = 0) -> None:
        """Start a timer for this casting's own work. Its reserved modifiers are used up after `bears_fruit` minutes."""
        self.body.start(Timer(work, minutes, self.key, bears_fruit=bears_fruit))

    def need_level_open(self, level: int, opens: Sequence[int], wording: str = "level {} spells open") -> None:
        """Refuse a spell level that the caster has not reached.

        `opens` has the caster level at which each spell level opens, from 0.
        """
        whose = f"A {self.casting.caster_class}'s"
        if level >= len(opens):
            raise Refusal(f"{whose} spells stop at level {len(opens) - 1}. Choose a lower spell.")
        if self.level < opens[level]:
            raise Refusal(
                f"{whose} {wording.format(level)} at level {opens[level]}, and {self.sheet.name} is level "
                f"{self.level}. Choose a lower spell."
            )

    def new_plan(self, spell: Spell, level: int = 0, points: int = 0) -> Plan:
        """Return a plan with no cost yet, and the spell's effects at this caster level or else at the casting's own."""
        level = level or self.caster_level
        plan = Plan(self.spec.name, spell.name, effects=formulas.dice_of(spell.effect, level, points), casting=self.key)
        plan.scaling = formulas.scaled(spell.scaling, level, points) if spell.scaling else ""
        plan.level = level
        plan.facts, plan.many = facts.of(spell, level, points), spell.many
        if level != self.level:
            plan.notes.append(f"Cast at caster level {level}.")
        return plan


AnySystem = System[Any]
