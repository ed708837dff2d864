"""A rolled pool, steep costs, hourly recovery and daily study."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.core import clock, text
from bot.rules.core.dice import Dice
from bot.rules.core.options import Option, Options
from bot.rules.core.tables import TableKind
from bot.rules.model.audience import Line
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import Outcome, Plan
from bot.rules.model.report import Report
from bot.rules.model.slottables import bonus_spells
from bot.rules.model.spells import Spell
from bot.rules.model.stored import Count
from bot.rules.reading.request import Request
from bot.rules.resources.ledger import Resource
from bot.rules.resources.pool import Pool, PoolState
from bot.rules.resources.spellbook import Spellbook, on_own_list
from bot.rules.systems import forecast, tuning
from bot.rules.systems.base import SUCCESS, System
from bot.rules.systems.span import FULL_SLEEP, SHORT_SLEEP, Span
from bot.rules.systems.spec import POINTS, Spec

DANGEROUS = "Dangerous"


def _article_rate(options: Options) -> int:
    return 2 if options["stamina.recovery"] == "generous" else 1


SPEC = Spec(
    name="stamina",
    edition="srd35",
    unit=POINTS,
    classes=("wizard", "sorcerer", "bard", "cleric", "druid", "paladin", "ranger"),
    lowest_level=0,
    outcomes={DANGEROUS: Outcome("mixed", works=True, table="dangerous"), SUCCESS: Outcome("good", works=True)},
    rests=("sleep", "rest"),
    work={"daily": "daily study or prayer"},
    table_kinds={"dangerous": TableKind("Danger")},
    options={
        "stamina.pool": tuning.pool("your main score, half your second, and a d6 a level"),
        "stamina.cost": tuning.cost("1, 3, 6, 10, 15, 21, 28, 36, 45 points by spell level"),
        "stamina.rate": tuning.per_caster(
            "points for each hour of rest", lambda options: text.count(_article_rate(options), "point"), "level"
        ),
        "stamina.formula": Option(
            "the formula for a caster's maximum points",
            ("short", "full"),
            takes="`full` adds half CON and bonuses for a high score",
        ),
        "stamina.recovery": Option(
            "how points come back", ("rest", "generous"), takes="1 an hour at rest, or 1 an hour awake and 2 at rest"
        ),
    },
    guide=(
        "A cantrip costs 1 point. Other spells cost {stamina.cost}. There is no roll.",
        "`/rest time:8h` gives back {stamina.rate} an hour. After a night's sleep, your daily study or prayer is done.",
        "If you miss a day's study or prayer, your casts are Dangerous. `/stamina study` fixes that in an hour.",
        "`/stamina pool` shows how your pool adds up.",
    ),
)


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


class State(PoolState):
    rolls: list[Annotated[int, Meta(ge=1, le=6)]] = []  # One for each level ever reached.
    studied_at: Count = 0
    awake: Count = 0  # Minutes toward the next point, under generous recovery.


class Stamina(System[State]):
    spec = SPEC
    State = State

    @cached_property
    def tables(self) -> Tables:
        return self.house.figures("stamina", Tables)

    @cached_property
    def calling(self) -> Calling:
        """Their class's rules: its two scores, and when each spell level opens."""
        return self.tables.classes[self.casting.caster_class]

    @property
    def caster_level(self) -> int:
        return max(1, self.level // 2) if self.calling.half_level else self.level

    @property
    def practice(self) -> str:
        """What the class does each day: study or prayer."""
        return "prayer" if self.calling.prays else "study"

    @property
    def formula(self) -> str:
        return self.house.option("stamina.formula")

    @property
    def pool(self) -> Pool:
        return Pool(self.state, self.sheet.name, sum([value for _, value in self._terms()]))

    @cached_property
    def book(self) -> Spellbook:
        return Spellbook(self.body, self.casting, self.catalog, on_own_list if self.calling.prays else None)

    def resources(self) -> list[Resource]:
        return self.pool.resources()

    def needed_scores(self) -> tuple[str, ...]:
        own = self.scores_in_rules()
        return (self.calling.main, self.calling.second, *(["con"] if self._counts_con() else []), *own)

    def _counts_con(self) -> bool:
        return self.formula == "full" and not self.house.scale("stamina.pool")

    def _terms(self) -> list[tuple[str, int]]:
        calling, level, scores = self.calling, self.level, self.sheet.scores
        if (own := self.own("stamina.pool")) is not None:
            return [("The campaign's pool", own)]
        main, second = self.body.score(calling.main), self.body.score(calling.second)
        terms = [
            (f"{calling.main.upper()} {main}", main),
            (f"Half {calling.second.upper()} {second}", second // 2),
            (f"{level}d6", sum(self.state.rolls[:level])),
        ]
        if self.formula == "full":
            modifier = (main - 10) // 2
            costs = [self.house.level_cost("stamina.cost", *each) for each in enumerate(self.tables.costs)]
            open_levels = (each for each, opens in enumerate(calling.opens) if opens <= level)
            terms += [
                (f"Half CON {scores.get('con', '(not set)')}", scores.get("con", 0) // 2),
                (f"{modifier:+} each level", modifier * level),
                ("Bonus spells", sum(bonus_spells(modifier, each) * costs[each] for each in open_levels)),
            ]
        return terms

    def enrol(self, dice: Dice, *, arriving: bool) -> list[str]:
        if arriving:
            self.state.studied_at = self.sheet.elapsed
        new = [dice.roll(6) for _ in range(len(self.state.rolls), self.level)]
        self.state.rolls += new
        if not new or self.house.scale("stamina.pool"):  # The dice wait, in case the article's pool comes back.
            return []
        return [f"Pool by the {self.formula} formula. Rolled {len(new)}d6: {', '.join(map(str, new))}"]

    def normalize(self) -> None:
        self.pool.normalize()

    def _days_missed(self) -> int:
        """Return how many whole days have passed since their last study or prayer."""
        return max(0, self.sheet.elapsed - self.state.studied_at) // clock.DAY

    def plan(self, request: Request) -> Plan:
        spell, calling = request.spell, self.calling
        self.need_level_open(spell.level, calling.opens)
        plan = self.new_plan(spell)
        cost = self.house.cost("stamina.cost", spell, self.tables.costs[spell.level])
        self.pool.charge(plan, cost, f"{cost}", request.cost_mods)
        plan.outcome = SUCCESS
        if days := self._days_missed():
            plan.outcome = DANGEROUS
            plan.report = f"{text.count(days, 'day')} of {self.practice} missed. The DM decides what the danger is."
        return plan

    def last_study(self) -> int:
        return self.state.studied_at

    def begin_study(self) -> Report:
        if self.calling.book:
            self.body.need_book("Study")
        self.start("daily", clock.HOUR)
        verb = "prays" if self.calling.prays else "studies"
        return Report(verb, ["When this is finished, their casts are safe for 24 hours."])

    def _hourly(self) -> int:
        own = self.own("stamina.rate")
        return _article_rate(self.house.options) if own is None else own

    def refills(self, night: Span) -> bool:
        return night.kind in self.spec.rests and night.total // clock.HOUR * self._hourly() >= self.pool.maximum

    def advance(self, span: Span) -> list[str]:
        if span.kind in self.spec.rests:
            self.pool.change(span.hours() * self._hourly())
        elif self.house.option("stamina.recovery") == "generous":
            hours, self.state.awake = divmod(self.state.awake + span.minutes, clock.HOUR)
            self.pool.change(hours)
        able = self.sheet.book or not self.calling.book
        if able and span.whole and (span.kind == "daily" or span.slept(SHORT_SLEEP)):
            self.state.studied_at = self.sheet.elapsed
        return []

    def summary(self) -> list[Gauge | str]:
        lacks_con = self._counts_con() and "con" not in self.sheet.scores
        return [f"{self.pool.gauge()} (half CON is missing: `/caster edit con:`)" if lacks_con else self.pool.gauge()]

    def condition(self) -> str:
        return f"{self.practice} overdue" if self._days_missed() else ""

    def hint(self, plan: Plan) -> str:
        return super().hint(plan) + (f", {DANGEROUS}" if plan.outcome == DANGEROUS else "")

    def status(self) -> Sequence[Line | str]:
        if days := self._days_missed():
            return [
                f"{text.count(days, 'day')} of {self.practice} missed, so casts are Dangerous. Use `/stamina study`."
            ]
        left = self.state.studied_at + clock.DAY - self.sheet.elapsed
        return [f"The next {self.practice} is due in {clock.span(left)}."]

    def breakdown(self) -> Report:
        """Return how the pool adds up."""
        terms = [*self._terms(), *([("The DM's change", self.state.offset)] if self.state.offset else [])]
        own = self.house.scale("stamina.pool")
        return Report(
            "has a pool by the campaign's formula" if own else f"has a pool by the {self.formula} formula",
            [
                *(Line(label, value=f"{value:+}") for label, value in terms),
                Line("Maximum", value=f"{self.pool.maximum}"),
                f"stamina.pool: {own}"
                if own
                else f"The d6 for each level: {', '.join(map(str, self.state.rolls[: self.level]))}",
                self.line(),
            ],
        )

    def compare(self, best: Spell, least: Spell) -> list[str]:
        night = min(self.pool.maximum, FULL_SLEEP // clock.HOUR * self._hourly())
        about = "" if self.house.scale("stamina.pool") else "About "
        back = "them all" if night == self.pool.maximum else f"only {night}"
        return [
            f"{about}{self.pool.maximum} points: {forecast.day(self, best, least)}.",
            f"A night's sleep gives back {back}. No roll, but casts are Dangerous after a day without study.",
        ]
