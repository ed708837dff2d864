"""Preparing doses, and casting from them."""

import re
from collections.abc import Iterable
from itertools import takewhile

from bot.rules.core import clock, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.options import Option
from bot.rules.model.audience import DMS, Line
from bot.rules.model.catalog import ordered
from bot.rules.model.plan import Mod, Outcome, Plan
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.systems.base import SUCCESS, Act, Span, Standing
from bot.rules.systems.reagents import cantrips
from bot.rules.systems.reagents.stock import TABLES, Brewing, Dose, Stock, minutes, tally


def _price(typed: str) -> str:
    sign, percent = text.amount(typed, "`50%`")
    if sign:
        raise Refusal("Give the share of the article's prices, like `50%` or `200%`.")
    return f"{percent}%"


def _time(typed: str) -> str:
    length = clock.duration(re.sub(r"(?i)( (a|per) |/)(spell )?level$", "", typed))
    if not clock.TURN <= length <= clock.DAY:
        raise Refusal("Preparing takes from `1 turn` to `1 day` for each spell level. Choose within that.")
    return "1 turn" if length == clock.TURN else clock.span(length)


def _shelf_life(typed: str) -> str:
    return "none" if typed.lower() in ("none", "off", "never", "forever") else clock.span(clock.duration(typed))


class Reagents(Stock):
    title = "Reagents"
    edition = "classic"
    lowest_level = 0
    timers = {"prepare": "preparation"}
    outcomes = {
        SUCCESS: Outcome("good", works=True),
        "Dud": Outcome("bad", advice="The dose was badly made, and is gone."),
    }
    options = {
        "reagents.price": Option("a dose's price, as a share of the article's", ("100%", "50%", "200%"), _price),
        "reagents.time": Option("time to prepare a dose, for each spell level", ("1 turn", "1 hour", "1 day"), _time),
        "reagents.weight": Option("coins that a dose weighs, for each spell level", ("2", "3")),
        "reagents.shelf-life": Option("how long a dose keeps", ("none", "7 days", "30 days"), _shelf_life),
        "reagents.components": Option("ingredients are named, and some are not for sale"),
    }
    guide = (
        "Each cast uses up a dose made for that spell. There is no daily limit, and base cantrips cost nothing.",
        "`/reagents prepare spell:sleep x2` pays for doses and starts a timer. With `place:field` a dose may not take.",
        "`/reagents stock` shows doses and purse. `/reagents gold change:+100` keeps the purse up to date.",
        "`/reagents boon spell:` takes the mentor's gift, once.",
    )

    @classmethod
    def own_spells(cls, listed: list[Spell]) -> Iterable[Spell]:
        return [*listed, *cantrips.as_spells()]

    def knows(self, spell: Spell) -> bool:
        if super().knows(spell):
            return True
        based_on_it = cantrips.families(self.catalog).get(spell.key)
        return based_on_it is not None and not self.sheet.known.keys().isdisjoint(based_on_it)

    def _cantrips(self) -> list[Spell]:
        return list(filter(self.knows, takewhile(lambda spell: not spell.level, self.catalog.ordered)))

    def repertoire(self) -> list[Spell]:
        return [*self._cantrips(), *(spell for spell in super().repertoire() if spell.level)]

    def at_hand(self) -> list[Spell]:
        dosed = filter(None, map(self.catalog.get, {dose.spell for dose in self.fresh()}))
        return [*ordered(dosed), *self._cantrips()]

    def price(self, spell: Spell) -> int:
        return -(-TABLES.prices[spell.level] * int(self.option("price").rstrip("%")) // 100)

    def time(self, spell: Spell) -> int:
        return spell.level * minutes(self.option("time"))

    def mark(self, spell: Spell) -> str:
        return f"{self.price(spell):,} gp a dose" if spell.level else ""

    def facts(self, spell: Spell) -> list[str]:
        if not spell.level:
            return ["A cantrip: cast at will, with the voice alone."]
        weight = text.count(spell.level * int(self.option("weight")), "coin")
        return [
            f"A dose: {self.price(spell):,} gp, {clock.span(self.time(spell))}, {weight}",
            f"Base cantrip: {cantrips.base_of(spell)}",
            self.recipe(spell),
        ]

    def recipe(self, spell: Spell) -> str:
        named = [*cantrips.ingredients(spell), *(f"{name} (not for sale)" for name in spell.rare)]
        return f"{spell.name} takes {text.listed(named)}." if named and self.on("components") else ""

    def gate(self, spell: Spell) -> None:
        if self.sheet.level < 2 * spell.level - 1:
            raise Refusal(
                f"Level {spell.level} spells open at level {2 * spell.level - 1}, and {self.sheet.name} is level "
                f"{self.sheet.level}. Choose a lower spell."
            )

    def order(self, typed: str, each: int | None) -> list[Spell]:
        """One spell for each dose in `fireball x2, sleep x3`."""
        wanted: list[Spell] = []
        for name, count in self.counted(typed, each):
            spell = self.known(self.find(name))
            self.gate(spell)
            if not spell.level:
                raise Refusal(f"{spell.name} is a cantrip and needs no dose. Just `/cast {spell.name}`.")
            self.make_room(len(wanted) + (count or 1))
            wanted += [spell] * (count or 1)
        return wanted

    def buy(self, spell: Spell, price: int, made: int) -> Brewing:
        state = self.state
        rare = tuple(name.lower() for name in spell.rare) if self.on("components") else ()
        for name in rare:
            if not state.rare.get(name):
                raise Refusal(
                    f"Each dose of {spell.name} needs {name}, which is not for sale. When some is found, a DM adds it "
                    f"with `/dm adjust what:component {name} by:1`."
                )
            state.rare[name] -= 1
        found = min(price, state.found)
        state.found -= found
        state.gold -= price - found
        return Brewing(Dose(spell.name, spell.level, made), price - found, found, rare)

    def prepare(self, typed: str, each: int | None, *, field: bool, standing: Standing, dice: Dice) -> Act:
        self.idle()
        self.need_book("Preparing")
        wanted = self.order(typed, each)
        extras = {spell: standing(spell, "cost") for spell in dict.fromkeys(wanted)}
        prices = [max(0, self.price(spell) + sum(mod.value for mod in extras[spell])) for spell in wanted]
        if sum(prices) > self.state.gold + self.state.found:
            raise Refusal(
                f"That costs {sum(prices):,} gp, and {self.sheet.name} has {self.purse()}. Prepare less, or add to the "
                "purse with `/reagents gold`."
            )
        self.start("prepare", sum(map(self.time, wanted)))
        made, checks = self.sheet.elapsed, []
        conditions = {spell: standing(spell, "roll") for spell in extras} if field else {}
        for spell, price in zip(wanted, prices, strict=True):
            made += self.time(spell)
            self.state.brewing.append(brewing := self.buy(spell, price, made))
            if field:
                checks.append(self.field_check(brewing.dose, conditions[spell], dice))
        return Act(
            f"prepares doses in {'the field' if field else 'a laboratory'}",
            [
                tally([brewing.dose for brewing in self.state.brewing]),
                *map(self.recipe, extras),
                *dict.fromkeys(f"{mod.value:+} gp a dose: {mod.label}" for mods in extras.values() for mod in mods),
                f"Cost {sum(prices):,} gp · {self.purse()} left",
                "Only the DM knows how well each dose took." if field else "",
                *checks,
            ],
        )

    def field_check(self, dose: Dose, mods: list[Mod], dice: Dice) -> Line:
        face = dice.roll(20)
        needs = self.score("int") + sum(mod.value for mod in mods)
        dose.field, dose.dud = True, face > needs
        working = ", ".join([f"INT {self.score('int')}", *(f"{mod.value:+} {mod.label}" for mod in mods)])
        return Line(f"{dose.spell}, d20: {face} against {needs} ({working}): {'dud' if dose.dud else 'good'}", DMS)

    def boon(self, typed: str) -> Act:
        if self.state.boon_taken:
            raise Refusal("The mentor's boon comes once. A DM can give more with `/dm adjust what:dose`.")
        wanted = self.order(typed, None)
        if len(wanted) > TABLES.boon:
            raise Refusal(f"The boon is {TABLES.boon} doses at most, like `sleep x2` or `sleep, light`.")
        self.state.boon_taken = True
        for spell in wanted:
            self.give(spell, 1)
        return Act("receives the mentor's boon", [tally(self.state.doses[-len(wanted) :]), self.summary()])

    def advance(self, span: Span) -> list[str]:
        if span.kind != "prepare":
            return []
        state, refund = self.state, 0
        finished = [brewing.dose for brewing in state.brewing if brewing.dose.made <= self.sheet.elapsed]
        for brewing in state.brewing[len(finished) :]:
            state.gold += brewing.gold
            state.found += brewing.found
            refund += brewing.gold + brewing.found
            for name in brewing.rare:
                self.adjust(f"component {name}", 1)
        self.add(finished)
        state.brewing = []
        return [f"Ready: {tally(finished)}." if finished else "", f"{refund:,} gp refunded." if refund else ""]

    def plan(self, request: Request) -> Plan:
        spell = request.spell
        self.gate(spell)
        plan = self.new_plan(spell)
        plan.outcome, plan.cost = SUCCESS, "nothing"
        if spell.level:
            doses = self.fresh(spell.name)
            if not doses:
                spoiled = " that has not spoiled" if spell.name in (dose.spell for dose in self.state.doses) else ""
                raise Refusal(
                    f"{self.sheet.name} has no dose of {spell.name}{spoiled}. Make one with "
                    f"`/reagents prepare spell:{spell.name}`."
                )
            plan.cost, plan.spend = "1 dose", {f"dose {spell.name}": 1}
            if doses[0].field:
                plan.cost, plan.seems = "1 dose made in the field", SUCCESS
            if doses[0].dud:
                plan.outcome = "Dud"
        return plan

    def hint(self, plan: Plan) -> str:
        return self.receipt(plan)[0] if plan.spend else "cantrip"

    def receipt(self, plan: Plan) -> list[str]:
        return list(map(self.gauge, plan.spend))

    def compare(self, best: Spell, least: Spell) -> list[str]:
        doses = (
            f"level {spell.level} costs {self.price(spell):,} gp and {clock.span(self.time(spell))}"
            for spell in dict.fromkeys((best, least))
        )
        risk = text.percent(max(0, 20 - self.score("int")) / 20)
        return [
            f"No daily limit. A dose of {'; '.join(doses)}.",
            f"Doses from a laboratory always work; {risk} of those made in the field do not.",
        ]
