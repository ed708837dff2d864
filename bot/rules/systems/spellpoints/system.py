"""A pool that tires as it empties, rising repeats, and a Wisdom check for overreach."""

from collections.abc import Iterator, Sequence
from math import ceil

from bot.rules.core import clock, formulas, text
from bot.rules.core.data import at
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Line
from bot.rules.model.gauge import Gauge
from bot.rules.model.house import House
from bot.rules.model.plan import Check, Mod, Plan
from bot.rules.model.report import Report
from bot.rules.model.sheet import Casting, Rest
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.resources.body import Body
from bot.rules.resources.ledger import Resource
from bot.rules.resources.pool import Pool
from bot.rules.resources.tally import Tally
from bot.rules.systems import forecast
from bot.rules.systems.base import SUCCESS, System
from bot.rules.systems.span import FULL_SLEEP, Span
from bot.rules.systems.spellpoints import biomana
from bot.rules.systems.spellpoints.grimoire import Grimoire, is_priestly
from bot.rules.systems.spellpoints.health import Health, Strain
from bot.rules.systems.spellpoints.prices import Prices
from bot.rules.systems.spellpoints.spec import FAILURES, SPEC
from bot.rules.systems.spellpoints.state import State
from bot.rules.systems.spellpoints.study import Study, has_days
from bot.rules.systems.spellpoints.tables import Tables, pool_for

HOURS_TO_FILL = {"sleep": 8, "cogitate": 4}


class Spellpoints(System[State]):
    spec = SPEC
    State = State

    def __init__(self, body: Body, key: str, house: House) -> None:
        super().__init__(body, key, house)
        self.tables = house.figures("spellpoints", Tables)
        self.study, self.health, self.prices = Study(self), Health(self), Prices(self)

    @property
    def pool(self) -> Pool:
        earned = self.own("spellpoints.pool")
        if earned is None:
            earned = pool_for(self.tables, self.casting.caster_class, self.level, self.body.score("int"))
            earned += self.level if self.casting.school else 0
        return Pool(self.state, self.sheet.name, earned, self.unit, self.state.withheld)

    @property
    def book(self) -> Grimoire:
        return Grimoire(self, self.tables)

    def resources(self) -> list[Resource]:
        pool = self.pool
        return [
            *pool.resources(),
            *self.health.resources(pool),
            self.study,
            Tally("repeats", self.state.casts, "casts"),
        ]

    def needed_scores(self) -> tuple[str, ...]:
        return ("int", "wis", *self.scores_in_rules())

    def enrol(self, dice: Dice, *, arriving: bool) -> list[str]:
        if self.study.bard and self.casting.school:
            raise Refusal("Only a wizard can be a specialist. For a bard, use `school:none`.")
        if arriving:
            self.state.studied_at, self.state.cogitation_day = self.sheet.elapsed, None
        return []

    def normalize(self) -> None:
        state, pool = self.state, self.pool
        pool.normalize()
        self.study.normalize()
        if not self.health.rest_to_mend():
            state.overload = None
        left, half = pool.maximum - state.spent, pool.maximum // 2
        if self.study.is_cogitating():  # Spending frees none of what is withheld.
            state.withheld = min(max(state.withheld, left - half), left, pool.maximum - half)
        else:
            state.withheld = 0
        if state.spent and left == state.withheld:
            state.exhausted = True

    def need_able(self) -> None:
        self.health.need_able()

    @classmethod
    def is_private(cls, casting: Casting, house: House) -> bool:
        return has_days(casting, house)

    # Casting.

    def _failure(self) -> str:
        return FAILURES[self.house.option("spellpoints.surge")]

    def _check(self, request: Request, *, packed: bool) -> Check | None:
        circle, mods = request.spell.level, []
        if request.number("lvl"):
            mods.append(Mod("Casting high", -request.number("lvl")))
        if not packed and "biomana" not in request.flags:
            mods.append(Mod("Outside the book", -2 * circle))
        if not self.study.is_fresh():
            mods.append(Mod("Missed study", -circle))
        if self.study.is_cogitating():
            mods.append(Mod("Cogitation Day", -2 * circle))
        if not mods:
            return None
        mods = [Mod("Wisdom", self.body.score("wis")), *mods, *request.mods]
        return Check(1, 20, mods, (0,), (self._failure(), SUCCESS), under=True)

    def plan(self, request: Request) -> Plan:
        spell, extra, book = request.spell, request.number("sp"), self.book
        book.need_within_reach(spell)
        self.need_level_open(spell.level, [1, *self.study.calling.circles], "circle {} opens")
        if extra and not formulas.takes_points(spell.effect, spell.scaling):
            raise Refusal(f"{spell.name} takes no extra points. To cast it as if you were a level higher, add `+1lvl`.")
        if "major" in request.flags and not self.prices.is_spelltrip(spell):
            raise Refusal(
                "`major` works only with the spell Cantrip, and only after a DM uses "
                "`/campaign set option:spellpoints.spelltrips value:on`."
            )
        level = max(1, self.level // 2 if is_priestly(spell) else self.level) + request.number("lvl")
        plan, packed = self.new_plan(spell, level, extra), book.is_packed(spell)
        if "biomana" in request.flags:
            biomana.draw(self.health, request, plan, self.prices.base_cost(spell)[0], self.pool.points)
        else:
            self.prices.charge(request, plan, self.pool, packed=packed, cogitating=self.study.is_cogitating())
        if is_priestly(spell):
            plan.notes.append("The god who grants this spell may deny it to a bard who casts it too often.")
            if {"M", "DF"} & set(spell.components):
                plan.notes.append("If the spell calls for a holy symbol, it must be that god's.")
        if self.prices.is_only_effect(request):
            plan.facts = None
            plan.notes.append("The Cantrip that is running keeps its time.")
        if "major" in request.flags:
            plan.report = "A Major Effect needs the DM's approval."
        plan.check = self._check(request, packed=packed)
        plan.outcome = "" if plan.check else SUCCESS
        return plan

    def after_cast(self, request: Request, dice: Dice) -> list[str]:
        spell, state = request.spell, self.state
        if not self.prices.is_only_effect(request):
            state.casts[spell.name] = state.casts.get(spell.name, 0) + 1
        return biomana.roll_collapse(self.health, spell.level, dice) if "biomana" in request.flags else []

    def spell_began(self, entry: int, seconds: int) -> None:
        if collapse := self.state.collapse:
            collapse.entry, collapse.latest = entry, self.sheet.elapsed + ceil(seconds / clock.MINUTE_SECONDS)

    def awaits(self) -> int:
        return self.state.collapse.entry if self.state.collapse else 0

    def spell_ended(self) -> list[str]:
        return biomana.fall(self.health)

    def is_affected_by(self, spell: str) -> bool:
        return spell in self.tables.waking and bool(self.health.coma())

    def receive(self, spell: str) -> list[str]:
        if not self.is_affected_by(spell):
            return []
        self.health.shorten_coma(self.health.coma())
        return [f"{self.sheet.name} wakes from the coma, and is still frail."]

    # Rest.

    def rests(self) -> tuple[Rest, ...]:
        helps = {"sleep": True, "cogitate": self.is_proficient("spellpoints.cogitation"), "rest": self.state.overload}
        return tuple(kind for kind in self.spec.rests if helps[kind])

    def rest_advice(self, kind: Rest) -> str:
        return self.how_to_be_proficient("spellpoints.cogitation") if kind == "cogitate" else ""

    def full_rest(self, kind: Rest) -> int:
        return HOURS_TO_FILL[kind] * clock.HOUR if kind in HOURS_TO_FILL else clock.DAY

    def last_study(self) -> int:
        return -1 if self.study.is_due() else self.state.studied_at

    def begin_study(self) -> Report:
        return self.study.begin()

    def begin_rest(self, kind: Rest, mods: list[Mod], dice: Dice) -> list[str]:
        if kind == "cogitate" or self.health.is_dead():
            self.need_able()
        return self._enter_trance(dice) if kind == "cogitate" else []

    def _enter_trance(self, dice: Dice) -> list[str]:
        """Roll the Cogitation check, and return it in words.

        A check holds for an hour, so that stopping and starting again rerolls nothing.
        """
        trance = self.state.trance
        if trance and self.sheet.elapsed - trance[1] < clock.HOUR:
            passed, check = trance[0], "The Cogitation check from less than an hour ago still counts"
        else:
            face, needs = dice.roll(20), self.body.score("int") - 2
            passed, check = face <= needs, f"Cogitation check, d20: {face} against {needs} (INT - 2)"
            self.state.trance = passed, self.sheet.elapsed
        if passed:
            return [f"{check}: passed."]
        return [f"{check}: failed.", "This rest gives no points. `/wake` and sleep instead, or try again in an hour."]

    def _hourly(self, kind: str) -> int:
        own = self.own("spellpoints.rate")
        hours = HOURS_TO_FILL[kind]
        return ceil(self.pool.maximum / hours) if own is None else own * HOURS_TO_FILL["sleep"] // hours

    def _points_for(self, span: Span) -> int:
        entranced = self.state.trance is not None and self.state.trance[0]
        if span.kind == "sleep" or (span.kind == "cogitate" and entranced):
            return span.hours() * self._hourly(span.kind)
        return 0

    def advance(self, span: Span) -> list[str]:
        state, news = self.state, []
        if state.collapse and state.collapse.latest <= self.sheet.elapsed:
            news = self.spell_ended()
        if self.health.is_dead() or (news and state.overload and span.kind not in ("sleep", "rest", "day")):
            return news  # The collapse has spoiled any study or trance.
        self.health.mend(span)
        if not self.health.coma():
            self.study.credit(span)
        if earned := self._points_for(span):
            self.pool.change(earned)
        if span.slept(FULL_SLEEP) or (earned and not state.spent):
            state.casts = {}
        if span.slept(FULL_SLEEP):
            state.exhausted = False
        if self.refills(span):
            state.cut = None
        return news

    def refills(self, night: Span) -> bool:
        return night.slept(FULL_SLEEP) and night.total // clock.HOUR * self._hourly("sleep") >= self.pool.maximum

    # Telling.

    def summary(self) -> list[Gauge | str]:
        return [self.pool.gauge()]

    def _others(self) -> list["Spellpoints"]:
        """Return the character's other classes on this system."""
        castings = self.sheet.castings
        keys = [key for key in castings if key != self.key and castings[key].system == self.spec.name]
        return [Spellpoints(self.body, key, self.house) for key in keys]

    def _is_first(self) -> bool:
        """Return whether this is the class that shows what the character's Spellpoints classes share."""
        return all(self.key < other.key for other in self._others())

    def _strain(self, pool: Pool) -> Strain:
        strain = self.health.strain(pool)
        for other in self._others():
            strain = strain.worst(other.health.strain(other.pool))
        return strain

    def condition(self) -> str:
        pool = self.pool
        return self.health.condition(pool, self._strain(pool))

    def line(self) -> str:
        return super().line() if self._is_first() else f"{self.pool.gauge()} · {self.health.condition(self.pool, None)}"

    def _of_the_body(self) -> Iterator[str]:
        """Return the reminders that depend on the character's scores, and not on a class."""
        yield self.health.hit_point_reminder(self._strain(self.pool))
        score = self.body.score("int")
        languages, circle = at(self.tables.languages, score - 1), at(self.tables.immunity, score - 1)
        immunity = f", and gives immunity to illusions up to circle {circle}" if circle else ""
        yield f"INT {score} allows {text.count(languages, 'language')}{immunity}."

    def status(self) -> Sequence[Line | str]:
        if self.health.is_dead():
            return []
        known, school = self.casting.known, "" if self.house.scale("spellpoints.pool") else self.casting.school
        left = [known[key] for key in self.state.left_behind if key in known]
        repeats = [f"{name} x{casts}" for name, casts in self.state.casts.items()]
        return [
            *self.study.status(),
            f"Not in the travelling book: {text.some(left)}" if left else "",
            f"Cast since the last full rest: {text.some(repeats)}" if repeats else "",
            f"As a specialist, they should spend {self.level} of their points on {school} spells." if school else "",
            *self.health.status(),
            *(self._of_the_body() if self._is_first() else ()),
        ]

    def compare(self, best: Spell, least: Spell) -> list[str]:
        surge = forecast.chances(self, self.plan(Request(least, {"lvl": 1}))).get(self._failure(), 0)
        return [
            f"{self.pool.maximum} points: {forecast.day(self, best, least)}.",
            "Repeats cost more. A plain cast never fails, but it is tiring. Casting one level higher has a "
            f"{text.percent(float(surge))} chance of a {self._failure()}.",
        ]
