"""A purse, and a dose for every cast."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Annotated, cast

from msgspec import Meta

from bot.rules.core import clock, limits, text
from bot.rules.core.errors import Lacking, Refusal
from bot.rules.model import slottables
from bot.rules.model.audience import Line
from bot.rules.model.catalog import Catalog, ordered
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import Mod, Plan
from bot.rules.model.sheet import Casting
from bot.rules.model.slottables import SlotTable
from bot.rules.model.spells import Spell
from bot.rules.model.stored import Count, Stored
from bot.rules.reading.request import Request
from bot.rules.resources.body import Body
from bot.rules.resources.doses import Dose, Doses, tally
from bot.rules.resources.ledger import Resource
from bot.rules.resources.purse import Purse
from bot.rules.resources.spellbook import Spellbook
from bot.rules.resources.tally import Tally
from bot.rules.systems.base import SUCCESS, System
from bot.rules.systems.reagents import cantrips
from bot.rules.systems.reagents.spec import SPEC, Tables, share
from bot.rules.systems.span import Span


class Brewing(Stored):
    """A dose in the making, and what was paid for it."""

    dose: Dose
    paid: dict[str, Count]


class State(Stored):
    funds: dict[str, Count] = {}  # Gold, and reagents gathered on adventures, by value.
    rare: dict[str, Count] = {}
    doses: Annotated[list[Dose], Meta(max_length=limits.DOSES.most)] = []
    brewing: list[Brewing] = []
    boon_taken: bool = False


class Recipes(Spellbook):
    """Knowing a spell gives its base cantrip."""

    def __init__(self, body: Body, casting: Casting, catalog: Catalog, price: Callable[[Spell], int]) -> None:
        super().__init__(body, casting, catalog, self._is_base_cantrip)
        self.price = price

    def _is_base_cantrip(self, spell: Spell) -> bool:
        family = () if spell.level else cantrips.families(self.catalog).get(spell.key, ())
        return not self.casting.known.keys().isdisjoint(family)

    def can_close(self) -> bool:
        return False

    def mark(self, spell: Spell) -> str:
        return f"{self.price(spell):,} gp a dose" if spell.level else ""


class Reagents(System[State]):
    spec = SPEC
    State = State

    @cached_property
    def tables(self) -> Tables:
        return self.house.figures("reagents", Tables)

    @property
    def gold(self) -> Purse:
        return Purse(self.state.funds, "gold", "gp")

    @property
    def found(self) -> Purse:
        return Purse(self.state.funds, "found reagents", "gp of found reagents")

    @property
    def doses(self) -> Doses:
        life = self.house.number("reagents.shelf-life")
        return Doses(self.state.doses, len(self.state.brewing), self.sheet.elapsed, life, lambda: self.book)

    @property
    def book(self) -> Spellbook:
        return Recipes(self.body, self.casting, self.catalog, self.price)

    def resources(self) -> list[Resource]:
        return [self.gold, self.found, self.doses, Tally("component", self.state.rare, "tally", self._rare_ingredients)]

    def _rare_ingredients(self) -> Iterator[str]:
        return (name.lower() for brew in self.house.homebrew.values() for name in brew.rare or ())

    def price(self, spell: Spell) -> int:
        """Return the gp that a dose of the spell costs."""
        price, percent = self.tables.prices[spell.level], self.house.options["reagents.price"]
        return self.house.cost("reagents.price", spell, share(price, percent) if isinstance(percent, int) else price)

    def time(self, spell: Spell) -> int:
        """Return the minutes that a dose of the spell takes to prepare."""
        return spell.level * self.house.number("reagents.time")

    def recipe(self, spell: Spell) -> str:
        """Return the spell's named ingredients in words, if the campaign uses them."""
        named = [*cantrips.ingredients(spell), *(f"{name} (not for sale)" for name in spell.rare)]
        return f"{spell.name} takes {text.listed(named)}." if named and self.house.on("reagents.components") else ""

    def purse(self) -> str:
        """Return the caster's gold and found reagents in words."""
        return f"{self.gold.gauge()} and {self.found.gauge()}" if self.found.left else str(self.gold.gauge())

    def need_skill(self, spell: Spell) -> None:
        """Refuse a spell of a level that an ordinary wizard of the caster's list could not cast yet."""
        table = self.house.slot_tables.get("wizard") or cast(SlotTable, slottables.shipped(self.edition, "wizard"))
        opens = next((each for each in range(1, limits.MAX_LEVEL + 1) if table.at(each).get(spell.level)), None)
        if opens is None:
            raise Refusal(f"No wizard in this campaign reaches level {spell.level} spells. Choose another spell.")
        self.need_level_open(spell.level, [opens] * (spell.level + 1))

    def weight(self, levels: int) -> str:
        """Return in words the weight of doses with so many spell levels in all."""
        return text.count(levels * self.house.number("reagents.weight"), "coin")

    def plan(self, request: Request) -> Plan:
        spell = request.spell
        plan = self.new_plan(spell)
        plan.outcome, plan.cost = SUCCESS, "nothing"
        if spell.level:
            doses = self.doses.fresh(spell.name)
            if not doses:
                self.need_skill(spell)
                spoiled = " that has not spoiled" if spell.name in (dose.spell for dose in self.state.doses) else ""
                raise Lacking(
                    f"{self.sheet.name} has no dose of {spell.name}{spoiled}.",
                    f"Make one with `/reagents prepare spell:{spell.name}`.",
                )
            plan.cost, plan.spend = "1 dose", {f"dose {spell.name}": 1}
            if doses[0].field:
                plan.cost, plan.seems = "1 dose made in the field", SUCCESS
            if doses[0].dud:
                plan.outcome = "Dud"
        return plan

    def unpriced(self, plan: Plan, mods: list[Mod]) -> list[str]:
        """Return no notes, since the modifiers change the price of preparing a dose."""
        return []

    def advance(self, span: Span) -> list[str]:
        if span.kind != "prepare":
            return []
        state, ledger, refund = self.state, self.ledger(), 0
        finished = [brewing.dose for brewing in state.brewing if brewing.dose.made <= self.sheet.elapsed]
        for brewing in state.brewing[len(finished) :]:
            refund += sum(brewing.paid.get(purse.key, 0) for purse in (self.gold, self.found))
            ledger.refund(brewing.paid)
        self.doses.add(finished)
        state.brewing = []
        return [f"Ready: {tally(finished)}." if finished else "", f"{refund:,} gp refunded." if refund else ""]

    def keeps_secrets(self) -> bool:
        return any(dose.field for dose in (*self.state.doses, *(each.dose for each in self.state.brewing)))

    def summary(self) -> list[Gauge | str]:
        fresh = len(self.doses.fresh())
        doses, spoiled = text.count(fresh, "dose"), len(self.state.doses) - fresh
        return [f"{doses} and {spoiled} spoiled" if spoiled else doses, self.purse()]

    def status(self) -> Sequence[Line | str]:
        lines: list[Line | str] = list(self.doses.shelves())
        if spoiled := self.doses.spoiled():
            lines.append(f"Spoiled: {tally(spoiled)}. `/reagents discard spell:spoiled` throws them out.")
        if brewing := [each.dose for each in self.state.brewing]:
            lines.append(f"In preparation: {tally(brewing)}")
        if rare := [f"{name} x{count}" for name, count in self.state.rare.items() if count]:
            lines.append(f"Rare components: {text.some(rare)}")
        return [*lines, f"Weight: {self.weight(sum(dose.level for dose in self.state.doses))}"]

    def facts(self, spell: Spell) -> list[str]:
        if not spell.level:
            return ["This is a cantrip. It is free, and needs only the caster's voice."]
        return [
            f"A dose: {self.price(spell):,} gp, {clock.span(self.time(spell))}, {self.weight(spell.level)}",
            f"Base cantrip: {cantrips.base_of(spell)}",
            self.recipe(spell),
        ]

    def at_hand(self) -> list[Spell]:
        book = self.book
        dosed = filter(None, map(book.catalog.get, {dose.spell for dose in self.doses.fresh()}))
        return [*ordered(dosed), *filter(book.knows, takewhile(lambda spell: not spell.level, book.catalog.ordered))]

    def hint(self, plan: Plan) -> str:
        return str(self.doses.gauge(plan.spell)) if plan.spend else "cantrip"

    def compare(self, best: Spell, least: Spell) -> list[str]:
        doses = (
            f"level {spell.level} costs {self.price(spell):,} gp and {clock.span(self.time(spell))}"
            for spell in dict.fromkeys((best, least))
        )
        risk = text.percent(max(0, 20 - self.body.score("int")) / 20)
        return [
            f"No daily limit. A dose of {'; '.join(doses)}.",
            f"Doses from a laboratory always work; {risk} of those made in the field do not.",
        ]
