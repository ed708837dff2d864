"""Spells a day by class and level, prepared beforehand or chosen as they are cast."""

from collections.abc import Iterator, Sequence
from typing import cast

from bot.rules.core import text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.schools import SCHOOLS
from bot.rules.model import slottables
from bot.rules.model.audience import Line
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import Plan
from bot.rules.model.slottables import SPELL_LEVELS, SlotTable
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.resources.ledger import Resource
from bot.rules.resources.slots import Slots
from bot.rules.systems.base import SUCCESS, System
from bot.rules.systems.slots import daylist, paying, printout
from bot.rules.systems.slots.book import Book, Place
from bot.rules.systems.slots.daylist import Fitted, Uses
from bot.rules.systems.slots.spec import SPEC, Tables
from bot.rules.systems.slots.state import DayList, Spent, State
from bot.rules.systems.span import FULL_SLEEP, Span


class SlotMagic(System[State]):
    spec = SPEC
    State = State

    @property
    def kept_list(self) -> str:
        return self.state.edition

    def choose_list(self) -> None:
        super().choose_list()
        name, self.tables = self.casting.caster_class, self.house.figures("slots", Tables)
        self.calling = self.tables.lists[self.edition][name]
        self.table = self.house.slot_tables.get(name) or cast(SlotTable, slottables.shipped(self.edition, name))
        self.prepares = self.house.option("slots.casting") == "prepared" and not self.calling.spontaneous

    @property
    def book(self) -> Book:
        lowest = 1 if self.table.rows[-1][:1] in ((), (None,)) else 0
        return Book(self.body, self.casting, self.catalog, self.calling, self.state, lowest)

    @property
    def caster_level(self) -> int:
        return self.calling.casts_at(self.level)

    def _with_extra(self) -> range:
        """Return the spell levels that have a slot for a domain or a school."""
        if self.calling.extra == "domain":
            return SPELL_LEVELS[1:]
        return SPELL_LEVELS if self.calling.extra and self.casting.school else range(0)

    @property
    def slots(self) -> Slots:
        """The caster's slots, with bonus spells and the extra slot included."""
        calling = self.calling
        score, most = self.sheet.scores.get(calling.score, 0), self.table.at(self.level)
        for level in most if calling.bonus else ():
            most[level] += self.tables.bonus_spells(calling, score, level)
        for level in most.keys() & self._with_extra():
            most[level] += 1
        return Slots(self.state.spent.slots, most, self.state.slot_offsets)

    def _extra(self, every: Slots) -> Uses:
        most = {str(level): 1 for level in self._with_extra() if every.most.get(level)}
        return Uses("extra", self.state.spent.extra, most, f"{self.calling.extra} slot")

    def _copies(self) -> Uses:
        return Uses("spell", self.state.spent.spells, dict(self.state.today), "{}")

    def day(self) -> paying.Day:
        """Return all that the caster has to cast with today."""
        every = self.slots
        return paying.Day(self.book, every, self._extra(every), self._copies())

    def fitted(self, wanted: DayList) -> Fitted:
        """Return a day's list as it fits the caster's slots, with today's casts counted off."""
        day = self.day()
        return daylist.fit(wanted, day.book, day.room(), day.copies.spent)

    def resources(self) -> list[Resource]:
        every, copies = self.slots, self._copies()
        recall = paying.Recall(copies, every, lambda: self.fitted(self.state.today).held)
        return [*every.resources(), self._extra(every), copies, *([recall] if self.prepares else [])]

    # The sheet.

    def needed_scores(self) -> tuple[str, ...]:
        """Return the casting score. A bard's differs between lists, so either will do once they have taken a list."""
        name = self.casting.caster_class
        scores = {classes[name].score for classes in self.tables.lists.values() if name in classes}
        return () if self.state.edition and scores & self.sheet.scores.keys() else (self.calling.score,)

    def enrol(self, dice: Dice, *, arriving: bool) -> list[str]:
        name, state = self.casting.caster_class, self.state
        if name not in self.tables.lists.get(state.edition, ()):
            offered, own = self.spec.campaign_list(self.house), self.spec.default_list(self.house)
            if name not in self.tables.lists[offered]:
                lists = (f"`/campaign set option:spell-list value:{each}`" for each in self.spec.lists_with(name))
                raise Refusal(
                    f"The {offered} list has no {name}. Choose "
                    f"{text.listed((f'`class:{each}`' for each in self.tables.lists[offered]), 'or')}, "
                    f"or ask a DM for {text.listed(lists, 'or')}."
                )
            state.edition = own if name in self.tables.lists[own] else offered  # type: ignore[assignment]
            self.choose_list()
        return list(self._about()) if arriving else []

    def need_open(self, spell: Spell, book: Book, most: Sequence[int]) -> list[Place]:
        """Return the kinds of slot that the spell fits, of the spell levels in `most`. Refuse if there are none."""
        places = book.need_places(spell)
        if found := [place for place in places if place.level in most]:
            return found
        level, who = min(places).level, f"level {self.level} {self.casting.caster_class}"
        when = f" until level {opens}" if (opens := self.table.opens(level, self.level)) else ""
        raise Refusal(
            f"{spell.name} is level {level}, and {self.sheet.name}, a {who}, has no such slots{when}. "
            "Choose a lower spell."
        )

    # Casting.

    def plan(self, request: Request) -> Plan:
        day = self.day()
        places = self.need_open(request.spell, day.book, list(day.slots.most))
        plan = self.new_plan(request.spell)
        plan.outcome = SUCCESS
        if self.prepares:
            day.charge_prepared(plan, request, places, self.state.today, at_once=not self.state.spent.casts)
        else:
            day.charge_any(plan, request, places)
        return plan

    def after_cast(self, request: Request, dice: Dice) -> list[str]:
        self.state.spent.casts += 1
        return []

    def at_hand(self) -> list[Spell]:
        book, most = self.book, self.slots.most
        if self.prepares:
            ready = {held.spell.key: held.spell for held in self.fitted(self.state.today).held}
            if book.calling.reverses:
                others = (book.catalog.spells.get(each.base or each.reverse) for each in list(ready.values()))
                ready |= {each.key: each for each in others if each and book.knows(each)}
            if swaps := book.calling.swaps:
                ready |= {each.key: each for each in book.repertoire() if swaps in each.name}
            return list(ready.values())
        return [spell for spell in book.repertoire() if any(place.level in most for place in book.places(spell))]

    def hint(self, plan: Plan) -> str:
        if not plan.spend:
            return plan.cost
        copy = next((address for address in plan.spend if address.startswith("spell ")), None)
        gauge = self.ledger().gauge(copy or next(iter(plan.spend)))
        return f"{gauge.left}/{gauge.most} prepared" if copy else str(gauge)

    # Sleep.

    def _lacks_book(self) -> bool:
        return self.prepares and self.calling.book and not self.sheet.book

    def refills(self, night: Span) -> bool:
        return night.slept(FULL_SLEEP) and not self._lacks_book()

    def advance(self, span: Span) -> list[str]:
        """Prepare the spells again after a night's sleep.

        A night that was broken to cast gives back only what was spent before it began.
        """
        state, night = self.state, self.sheet.night
        if not span.slept(FULL_SLEEP):
            if span.kind == "sleep" and not span.earlier:
                state.at_bedtime = state.spent.since(Spent())
            return []
        unbroken = not span.earlier or (night is not None and night.slept >= FULL_SLEEP)
        earlier, state.at_bedtime = state.at_bedtime, None
        if self._lacks_book():
            return [
                "No spells are prepared again without the spellbook. When they have it, use `/caster edit book:true`."
            ]
        if not unbroken and earlier is None:
            return []
        state.spent = Spent() if unbroken or earlier is None else state.spent.since(earlier)
        notes = ["The spells that they cast during the night do not come back."] if state.spent.casts else []
        if state.tomorrow:
            state.today, state.tomorrow = state.tomorrow, ()
            notes.append("Their new list is prepared.")
        return notes

    # Telling.

    def summary(self) -> list[Gauge | str]:
        every = self.slots
        return [str(every) if every.most else "no spells yet"]

    def condition(self) -> str:
        unready = not self.state.today and self.prepares and any(self.slots.most.values())
        return "nothing prepared" if unready else ""

    def _about(self) -> Iterator[str]:
        """Return how the caster's slots come about, and what they have still to choose."""
        calling, state, book = self.calling, self.state, self.book
        score, most = self.sheet.scores.get(calling.score, 0), self.slots.most
        bonus = [
            f"{more} of level {level}" for level in most if (more := self.tables.bonus_spells(calling, score, level))
        ]
        domains = f"{text.listed(state.domains, 'or')} domain".strip()
        kept_for = domains if calling.extra == "domain" else self.casting.school
        parts = [
            f"{printout.SPELL_LIST} {self.edition}",
            "" if self.prepares else "no need to prepare",
            f"casts at level {self.caster_level}" if most and self.caster_level < self.level else "",
            f"bonus spells for {calling.score.upper()} {score}: {text.listed(bonus)}" if bonus else "",
            f"one slot of each level is for {kept_for} spells" if self._with_extra() else "",
            f"barred from {text.listed(book.barred)}" if book.barred else "",
        ]
        yield " · ".join(filter(None, parts))
        if calling.score not in self.sheet.scores:
            yield f"They cannot cast without {calling.score.upper()}. Set it with `/caster edit {calling.score}:`."
        if calling.extra == "domain" and not state.domains:
            yield "Choose two domains with `/slots domains`."
        if (count := calling.schools_to_bar(self.casting.school)) and not book.barred:
            usual = text.listed(sorted(SCHOOLS.specialists[self.casting.school].barred))
            yield f"Choose {text.count(count, 'barred school')} with `/slots barred`. Until then, they give up {usual}."
        if self.condition() and not state.tomorrow:
            yield "Choose the day's spells with `/slots prepare`."

    def status(self) -> Sequence[Line | str]:
        state, lines = self.state, list[str]()
        if self.prepares and state.today:
            fitted = self.fitted(state.today)
            lines += printout.by_level(fitted, self.calling.extra)
            if fitted.left_out:
                lines.append(f"{printout.UNFIT} {daylist.written(fitted.left_out.items())}. See `/slots prepare`.")
        if self.prepares and state.tomorrow:
            lines.append(f"{printout.TOMORROW} {daylist.written(state.tomorrow)}")
        return [*lines, *self._about()]

    def facts(self, spell: Spell) -> list[str]:
        casts_at, copies = self.caster_level, self._copies()
        return [
            f"{self.sheet.name} casts it at level {casts_at}." if casts_at != self.level else "",
            f"Prepared: {copies.left(spell.name)}/{copies.most[spell.name]}"
            if self.prepares and spell.name in copies.most
            else "",
        ]

    def compare(self, best: Spell, least: Spell) -> list[str]:
        most = self.slots.most
        casts = (f"{most.get(level, 0)} of level {level}" for level in dict.fromkeys((best.level, least.level)))
        return [
            f"{text.count(sum(most.values()), 'spell')} a day, among them {text.listed(casts)}.",
            "No roll and no risk" + (", but each is chosen before the day begins." if self.prepares else "."),
        ]
