"""Points and slots, and a d20 for every cast."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, partial
from typing import cast

from bot.rules.core import clock, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Amendable, Lacking, Refusal
from bot.rules.model import slottables
from bot.rules.model.audience import Line
from bot.rules.model.gauge import Gauge
from bot.rules.model.house import House
from bot.rules.model.plan import Check, Mod, Plan
from bot.rules.model.report import Report
from bot.rules.model.sheet import Rest
from bot.rules.model.slottables import SlotTable
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.resources.body import Body, Sacrifices
from bot.rules.resources.ledger import Resource
from bot.rules.resources.pool import Pool
from bot.rules.resources.slots import Slots
from bot.rules.systems import forecast
from bot.rules.systems.base import System
from bot.rules.systems.span import SHORT_SLEEP, Span
from bot.rules.systems.weaving.memory import Memory
from bot.rules.systems.weaving.roll import Roll
from bot.rules.systems.weaving.spec import SPEC
from bot.rules.systems.weaving.state import State, Tables

_RANK = list(SPEC.outcomes).index


class Weaving(System[State]):
    spec = SPEC
    State = State

    @cached_property
    def tables(self) -> Tables:
        return self.house.figures("weaving", Tables)

    @property
    def pool(self) -> Pool:
        own = self.own("weaving.pool")
        return Pool(self.state, self.sheet.name, self.level * (self.level + 1) // 2 + 1 if own is None else own)

    @property
    def table(self) -> SlotTable:
        return self.house.slot_tables.get("weaving") or cast(SlotTable, slottables.shipped("adnd", "wizard"))

    @property
    def slots(self) -> Slots:
        most = self.table.at(self.level)
        most.pop(0, None)
        return Slots(self.state.used, most, self.state.slot_offsets)

    @cached_property
    def book(self) -> Memory:
        return Memory(self.body, self.casting, self.catalog, self.state, self.tables)

    def resources(self) -> list[Resource]:
        return [*self.pool.resources(), *self.slots.resources()]

    def needed_scores(self) -> tuple[str, ...]:
        return ("int", "wis", *self.scores_in_rules())

    def enrol(self, dice: Dice, *, arriving: bool) -> list[str]:
        if not arriving:
            return []
        self.state.slept_at = self.sheet.elapsed
        return self.book.tidy()

    def normalize(self) -> None:
        self.pool.normalize()

    # Casting.

    def _slot_for(self, request: Request, level: int) -> int:
        name, slots = self.sheet.name, self.slots
        if level not in slots.most:
            if opens := self.table.opens(level, self.level):
                self.need_level_open(level, [opens] * (level + 1))
            raise Refusal(f"This campaign's slot table gives {name} no level {level} spells. Choose another spell.")
        slot, highest = request.number("slot") or level, max(slots.most)
        if not level <= slot <= highest:
            fits = f"`slot {level}`" + (f" to `slot {highest}`" if highest > level else "")
            raise Refusal(f"{name} cannot put {request.spell.name} in a level {slot} slot. Use {fits}.")
        return slot

    def _need_free_slot(self, request: Request, level: int, slot: int) -> None:
        if self.slots.free(slot):
            return
        none_left, other = f"{self.sheet.name} has no level {slot} slot left.", self.slots.lowest_free(level)
        if not other:
            raise Lacking(none_left, "`/rest` first.")
        if "slot" in request.numbers:
            raise Refusal(f"{none_left} Use `slot {other}`.")
        raise Amendable(f"{none_left} Add `slot {other}`, or `/rest`.", {f"Use a level {other} slot": f"slot {other}"})

    def _base_cost(self, spell: Spell, level: int) -> int:
        """Return a spell's cost.

        Where a ruling has raised the level, a spell with its own price pays the difference too.
        """
        base = self.house.level_cost("weaving.cost", level, 2 * level)
        if spell.cost is None:
            return base
        return spell.cost + max(0, base - self.house.level_cost("weaving.cost", spell.level, 2 * spell.level))

    def _priced(self, request: Request, level: int) -> Plan:
        self.book.need_mind(level)
        slot, base, extra = self._slot_for(request, level), self._base_cost(request.spell, level), request.number("sp")
        if extra > level:
            raise Refusal(f"Extra points cannot be more than the spell's level. Use `+{level}sp` or less.")
        plan = self.new_plan(request.spell, points=extra)
        self.pool.charge(plan, base + extra, f"{base} + {extra} extra" if extra else f"{base}", request.cost_mods)
        self._need_free_slot(request, level, slot)
        plan.spend[f"slot {slot}"] = 1
        return plan

    def plan(self, request: Request) -> Plan:
        spell, fake, roll = request.spell, request.disguise, Roll(self, self.tables, request)
        level = roll.spell_level()
        plan = self._priced(request, level)
        plan.spell_level = level
        plan.check = Check(1, 20, roll.modifiers(plan, level), self.house.edges("weaving.bands", self.tables.bands))
        if "chain" in request.numbers and spell.key == self.state.last_spell:
            plan.notes.append("No penalty for `chain`, because the last spell cast was this same one.")
        if fake:
            if fake.key == spell.key:
                raise Refusal("A spell cannot be disguised as itself. Name another after `disguise`.")
            if "M" in fake.components:
                plan.notes.append(f"The caster must hold {fake.name}'s material component, and can use no other.")
            elif "with" in request.texts:
                raise Refusal(
                    f"Trickery allows only the faked spell's component, and {fake.name} has none. Leave out `with`."
                )
            plan.disguise = fake.name, request.number("disguise")
        return plan

    def saw_cast(self, spell: Spell) -> None:
        self.state.last_spell = spell.key

    def applies_effects(self) -> bool:
        return self.house.option("weaving.effects") == "auto"

    @classmethod
    def mend(cls, body: Body, house: House) -> None:
        Sacrifices(body.sheet).regain(house.number("weaving.sacrifice"))

    @classmethod
    def outcome(cls, check: Check, rolled: int, modifier: int) -> str:
        result = super().outcome(check, rolled, modifier)
        if rolled == 1:
            return min(result, "Normal" if modifier >= 20 else "Partial", key=_RANK)
        if rolled == 20:
            return max(result, "Normal" if modifier <= -14 else "Better", key=_RANK)
        return result

    def _in_lowest_slot(self, spell: Spell) -> Request:
        return Request(spell, {"slot": self.slots.lowest_free(spell.level) or 0})

    def cancel(self, typed: str) -> Report:
        """Pay for a spell that is given up before the roll."""
        request = self._in_lowest_slot(self.book.find_known(typed))
        plan, ledger = self._priced(request, request.spell.level), self.ledger()
        ledger.pay(plan.spend)
        self.saw_cast(request.spell)
        left = [str(ledger.gauge(address)) for address in plan.spend]
        return Report(
            f"cancels {plan.spell}",
            ["The spell is not cast, but it is paid for.", " · ".join([f"Cost {plan.cost}", *left])],
        )

    def memorize(self, typed: str, dice: Dice) -> Report:
        return self.book.memorize(typed, max(self.slots.most, default=0), dice)

    # Rest.

    def rests(self) -> tuple[Rest, ...]:
        return self.spec.rests if self.is_proficient("weaving.meditation") else ("sleep", "study")

    def rest_advice(self, kind: Rest) -> str:
        return self.how_to_be_proficient("weaving.meditation") if kind == "meditate" else ""

    def full_rest(self, kind: Rest) -> int:
        return self._quarters(kind)[-1]

    def begin_rest(self, kind: Rest, mods: list[Mod], dice: Dice) -> list[str]:
        if kind == "study":
            self.body.need_book("Study")
            if self.state.sleepless_days(self.sheet.elapsed):
                raise Refusal(f"{self.sheet.name} is too tired to study. Sleep five hours with `/rest` first.")
            for mod in mods:
                if mod.value < 0 and "distract" in mod.label.lower():
                    raise Refusal(
                        f"{self.sheet.name} is too distracted to study (“{mod.label}”). "
                        "Sleep instead, or ask a DM to remove that modifier."
                    )
        return []

    def _quarters(self, kind: str) -> tuple[int, ...]:
        """Return the minutes of this kind of time that earn each quarter."""
        if kind not in self.tables.recovery:
            return ()
        return self.house.edges("weaving.sleep" if kind == "sleep" else "weaving.study", self.tables.recovery[kind])

    def advance(self, span: Span) -> list[str]:
        if span.kind == "sleep" and (span.slept(SHORT_SLEEP) or self.refills(span)):
            self.state.slept_at = self.sheet.elapsed
            self.state.blocked = []
        quarters = partial(bisect_right, self._quarters(span.kind))
        if not span.gain(quarters):
            return []

        def share(most: int, least: int = 0) -> int:
            return span.gain(lambda minutes: max(least, most * quarters(minutes) // 4) if quarters(minutes) else 0)

        pool, slots = self.pool, self.slots
        pool.change(share(pool.maximum, least=1))
        if self.refills(span) and not span.earlier:
            pool.refill()
        for level, most in slots.most.items():
            slots.change(share(most), str(level))
        if not self.state.spent:
            self.state.used.clear()
        return []

    def refills(self, night: Span) -> bool:
        edges = self._quarters(night.kind)
        return bool(edges) and night.total >= edges[-1]

    # Telling.

    def summary(self) -> list[Gauge | str]:
        return [self.pool.gauge(), str(self.slots)]

    def status(self) -> Sequence[Line | str]:
        known, days = self.casting.known, self.state.sleepless_days(self.sheet.elapsed)
        waiting = [known[key] for key in self.state.unmemorized if key in known]
        penalty = days * self.tables.modifiers["sleepless_day"]
        return [
            f"Not memorized: {text.some(waiting)}" if waiting else "",
            f"{text.count(days, 'day')} without sleep: {penalty} to casting rolls" if days else "",
            *self._sacrifices(),
        ]

    def _sacrifices(self) -> Iterator[str]:
        wait = self.house.number("weaving.sacrifice")
        for name, (_, since) in self.sheet.sacrificed.items() if wait else ():
            left = wait - max(0, self.sheet.elapsed - since) % wait
            yield f"The next point of sacrificed {name.upper()} comes back in {clock.span(left)}."

    def compare(self, best: Spell, least: Spell) -> list[str]:
        chances = forecast.chances(self, self.plan(Request(best)))
        risks = (f"{text.percent(float(chances.get(name, 0)))} {name}" for name in ("Partial", "Fizzle", "Backfire"))
        return [
            f"{self.pool.maximum} points: {forecast.day(self, best, least, request_for=Weaving._in_lowest_slot)}.",
            f"Every cast is rolled. At level {best.level}: {', '.join(risks)}.",
        ]
