"""A rolled pool, steep costs, hourly recovery and daily study."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.core import clock, data, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.options import Option
from bot.rules.core.tables import TableKind
from bot.rules.model.audience import Line
from bot.rules.model.plan import Outcome, Plan
from bot.rules.model.sheet import Count
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.systems.base import FULL_SLEEP, SHORT_SLEEP, SUCCESS, Act, Span
from bot.rules.systems.pool import Pool, PoolMagic


class Calling(Struct):
    main: str
    second: str
    opens: list[int]
    book: bool = False
    prays: bool = False  # And so knows the whole list.
    half_level: bool = False  # Their spells take effect at half their level.


class Tables(Struct):
    costs: list[int]
    classes: dict[str, Calling]


TABLES = data.toml("systems/stamina.toml", Tables)
DANGEROUS = "Dangerous"


class State(Pool):
    rolls: list[Annotated[int, Meta(ge=1, le=6)]] = []  # One for each level ever reached.
    studied_at: Count = 0
    awake: Count = 0  # Minutes toward the next point, under generous recovery.


def bonus_spells(modifier: int, level: int) -> int:
    return (modifier - level) // 4 + 1 if 1 <= level <= modifier else 0


class Stamina(PoolMagic[State]):
    name = "stamina"
    title = "Stamina"
    State = State
    edition = "srd35"
    classes = tuple(TABLES.classes)
    lowest_level = 0
    rests = ("sleep", "rest")
    rest_advice = {"study": "Daily study or prayer is `/stamina study`."}
    timers = {"daily": "daily study or prayer"}
    outcomes = {SUCCESS: Outcome("good", works=True), DANGEROUS: Outcome("mixed", works=True, table="dangerous")}
    table_kinds = {"dangerous": TableKind("Danger")}
    options = {
        "stamina.formula": Option("the article's headline pool, or the fuller one in its prose", ("short", "full")),
        "stamina.recovery": Option("1 an hour at rest; or 1 awake and 2 at rest", ("rest", "generous")),
    }
    guide = (
        f"Cantrips cost 1, and spells {', '.join(map(str, TABLES.costs[1:]))} by level. There is no roll.",
        "`/rest time:8h` gives back one point an hour, and the day's study or prayer follows by itself.",
        "Go a day without it and casts are Dangerous. `/stamina study` takes an hour and puts that right.",
        "`/stamina pool` shows how your pool adds up.",
    )

    @property
    def calling(self) -> Calling:
        return TABLES.classes[self.sheet.caster_class]

    @property
    def practice(self) -> str:
        return "prayer" if self.calling.prays else "study"

    def full(self) -> bool:
        return self.option("formula") == "full"

    def needs(self) -> tuple[str, ...]:
        return (self.calling.main, self.calling.second, *(["con"] if self.full() else []))

    def parts(self) -> list[tuple[str, int]]:
        calling, level, scores = self.calling, self.sheet.level, self.sheet.scores
        main, second = self.score(calling.main), self.score(calling.second)
        parts = [
            (f"{calling.main.upper()} {main}", main),
            (f"Half {calling.second.upper()} {second}", second // 2),
            (f"{level}d6", sum(self.state.rolls[:level])),
        ]
        if self.full():
            modifier = (main - 10) // 2
            open_levels = (each for each, opens in enumerate(calling.opens) if opens <= level)
            parts += [
                (f"Half CON {scores.get('con', '(not set)')}", scores.get("con", 0) // 2),
                (f"{modifier:+} each level", modifier * level),
                ("Bonus spells", sum(bonus_spells(modifier, each) * TABLES.costs[each] for each in open_levels)),
            ]
        return parts

    def earned(self) -> int:
        return sum([value for _, value in self.parts()])

    def summary(self) -> str:
        lacks_con = self.full() and "con" not in self.sheet.scores
        overdue = f" · {self.practice} overdue" if self.days_missed() else ""
        return self.pool() + (" (half CON is missing: `/caster edit con:`)" if lacks_con else "") + overdue

    def hint(self, plan: Plan) -> str:
        return super().hint(plan) + (f", {DANGEROUS}" if plan.outcome == DANGEROUS else "")

    def breakdown(self) -> Act:
        parts = [*self.parts(), *([("The DM's change", self.state.offset)] if self.state.offset else [])]
        return Act(
            f"by the {self.option('formula')} formula",
            [
                *(Line(label, value=f"{value:+}") for label, value in parts),
                Line("Maximum", value=f"{self.maximum()}"),
                f"The d6 for each level: {' '.join(map(str, self.state.rolls[: self.sheet.level]))}",
                self.summary(),
            ],
        )

    def arrive(self) -> None:
        self.state.studied_at = self.sheet.elapsed

    def enrol(self, dice: Dice) -> list[str]:
        new = [dice.roll(6) for _ in range(len(self.state.rolls), self.sheet.level)]
        self.state.rolls += new
        if not new:
            return []
        return [f"Pool by the {self.option('formula')} formula. Rolled {len(new)}d6: {' '.join(map(str, new))}"]

    def knows(self, spell: Spell) -> bool:
        return (self.calling.prays and not spell.listed and not spell.loose) or super().knows(spell)

    def repertoire(self) -> list[Spell]:
        return list(filter(self.knows, self.catalog.ordered)) if self.calling.prays else super().repertoire()

    def days_missed(self) -> int:
        return max(0, self.sheet.elapsed - self.state.studied_at) // clock.DAY

    def status(self) -> Sequence[Line | str]:
        if days := self.days_missed():
            return [f"{text.count(days, 'day')} of {self.practice} missed: casts are Dangerous until `/stamina study`."]
        return [
            f"Daily {self.practice} holds for {clock.span(self.state.studied_at + clock.DAY - self.sheet.elapsed)}."
        ]

    def study(self) -> Act:
        if self.calling.book:
            self.need_book("Study")
        self.start("daily", clock.HOUR)
        return Act("prays" if self.calling.prays else "studies", ["Once finished, it keeps casts safe for 24 hours."])

    def advance(self, span: Span) -> list[str]:
        generous = self.option("recovery") == "generous"
        if span.kind in self.rests:
            self.recover((span.total // clock.HOUR - span.earlier // clock.HOUR) * (1 + generous))
        elif generous:
            hours, self.state.awake = divmod(self.state.awake + span.minutes, clock.HOUR)
            self.recover(hours)
        able = self.sheet.book or not self.calling.book
        if able and span.whole and (span.kind == "daily" or span.slept(SHORT_SLEEP)):
            self.state.studied_at = self.sheet.elapsed
        return []

    def plan(self, request: Request) -> Plan:
        spell, sheet, opens = request.spell, self.sheet, self.calling.opens
        if spell.level >= len(opens):
            raise Refusal(f"A {sheet.caster_class}'s spells stop at level {len(opens) - 1}. Choose a lower spell.")
        if sheet.level < opens[spell.level]:
            raise Refusal(
                f"A {sheet.caster_class}'s level {spell.level} spells open at level {opens[spell.level]}, and "
                f"{sheet.name} is level {sheet.level}. Choose a lower spell."
            )
        level = sheet.level // 2 if self.calling.half_level else sheet.level
        plan = self.new_plan(spell, level)
        if level != sheet.level:
            plan.notes.append(f"Cast at level {level}.")
        self.charge(plan, request, TABLES.costs[spell.level], f"{TABLES.costs[spell.level]}")
        plan.outcome = SUCCESS
        if days := self.days_missed():
            plan.outcome = DANGEROUS
            plan.report = f"{text.count(days, 'day')} of {self.practice} missed. The DM decides what the danger is."
        return plan

    def compare(self, best: Spell, least: Spell) -> list[str]:
        self.set_points(0)
        self.advance(Span("sleep", FULL_SLEEP))
        night = self.points()
        self.set_points(self.maximum())
        return [
            f"About {self.day(best, least)}",
            f"A night's sleep gives back only {night}. No roll, but casts are Dangerous after a day without study.",
        ]
