"""Bound spells are safe. Unbound ones go through the Chaos Conduit."""

from collections.abc import Sequence

from msgspec import Struct

from bot.rules.core import clock, data, limits, text
from bot.rules.core.errors import Amendable, Refusal
from bot.rules.core.tables import Table, TableKind, shipped
from bot.rules.model.audience import Line
from bot.rules.model.plan import Band, Check, Mod, Outcome, Plan
from bot.rules.model.sheet import ENCUMBRANCE, Count
from bot.rules.model.spells import Spell
from bot.rules.reading import castline, lists
from bot.rules.reading.request import Request, Word
from bot.rules.systems.base import FULL_SLEEP, SUCCESS, Act, Span, at
from bot.rules.systems.pool import Pool, PoolMagic

HORROR = "Cosmic Horror"
LIGHT_LOAD = 1
DELAY = "It goes off at the start of their next turn. They count as Surprised until then."
OUTCOMES = {
    SUCCESS: Outcome("good", works=True, advice=DELAY),
    "Chaos Burst": Outcome("bad", table="burst", advice=DELAY),
    "Success + Cosmic Horror": Outcome("mixed", works=True, table="horror", advice=DELAY),
    HORROR: Outcome("dire", table="horror", advice=DELAY),
}
CONDUIT = TableKind("Chaos Conduit", "tables/conduit.csv", tuple(OUTCOMES))


def _bands(conduit: Table | None) -> list[Band]:
    return [Band(row.result, row.low) for row in conduit.rows] if conduit else []


class Tables(Struct):
    dice: int
    intelligence: list[int]


TABLES = data.toml("systems/mana.toml", Tables)


class State(Pool):
    bound: dict[str, Count] = {}  # The mana in each binding, by the spell's name.
    binding: dict[str, Count] = {}  # The same, during the hour.


class Mana(PoolMagic[State]):
    name = "mana"
    title = "Mana"
    State = State
    edition = "classic"
    rests = ("sleep", "rest")
    timers = {"bind": "binding"}
    outcomes = OUTCOMES
    table_kinds = {
        "burst": TableKind("Chaos Burst", "tables/burst.csv"),
        "horror": TableKind(HORROR, "tables/horror.csv"),
        "conduit": CONDUIT,
    }
    bands = _bands(shipped(CONDUIT))
    words = {
        "sp": Word("amount", "+1mana", "one more d6 for each mana"),
        "hp": Word("amount", "+2hp", "+1 for each HP sacrificed"),
        "unbound": Word("flag", "unbound", "leave the binding in place"),
        **castline.MOD,
    }
    guide = (
        "You have 1 mana a level, and can try a spell of any level. Eight hours of `/rest` refill the pool.",
        "`/mana bind spells:sleep, web` takes an hour and mana equal to their levels. A bound spell needs no roll.",
        "Any other cast rolls 3d6 on the Chaos Conduit: one die fewer for each spell level, one more for each mana.",
        "`/mana release spell:` frees a binding.",
    )

    def unit(self) -> str:
        return "mana"

    def earned(self) -> int:
        return self.sheet.level - sum(self.state.bound.values())

    def points(self) -> int:
        return max(0, super().points() - sum(self.state.binding.values()))

    def settle(self) -> None:
        while self.state.bound and self.earned() + self.state.offset < 0:
            self.adjust(f"binding {next(reversed(self.state.bound))}", -1)
        super().settle()

    def bind(self, typed: str) -> Act:
        self.idle()
        self.need_book("Binding")
        wanted: dict[str, int] = {}
        for name in lists.split(typed, self.catalog):
            spell = self.known(self.find(name))
            if spell.name in self.state.bound or spell.name in wanted:
                raise Refusal(f"{spell.name} cannot be bound twice at once. Leave the second out.")
            wanted[spell.name] = spell.level
        cost = sum(wanted.values())
        if cost > self.points():
            raise Refusal(
                f"That binds {cost} mana, and {self.sheet.name} has {self.points()}/{self.maximum()}. "
                "Bind less, or `/rest` first."
            )
        self.start("bind", clock.HOUR)
        self.state.binding = wanted
        return Act("binds spells", [text.listed(wanted), f"Cost {cost} mana · {self.pool()}"])

    def release(self, typed: str) -> Act:
        bound = {text.key(name): name for name in self.state.bound}
        name = bound.get(text.key(text.unhinted(typed))) or self.find(typed).name
        if name not in self.state.bound:
            raise Refusal(f"{name} is not bound. `/status` shows what is.")
        self.adjust(f"binding {name}", -1)
        return Act(f"releases {name}", [self.summary()])

    def forget(self, key: str) -> None:
        name = self.sheet.known[key]
        super().forget(key)
        self.adjust(f"binding {name}", -1)
        self.state.binding.pop(name, None)

    def advance(self, span: Span) -> list[str]:
        if span.kind == "bind":
            if span.whole:
                self.state.bound |= self.state.binding
            self.state.binding = {}
        elif span.kind in self.rests and span.earlier < FULL_SLEEP <= span.total:
            self.state.spent = 0
        return []

    def adjustable(self) -> list[str]:
        bindings = {*self.state.bound, *(spell.name for spell in self.repertoire())}
        return [*super().adjustable(), *(f"binding {name}" for name in sorted(bindings))]

    def adjust(self, what: str, by: int) -> None:
        kind, _, name = what.partition(" ")
        state = self.state
        if kind != "binding":
            super().adjust(what, by)
        elif by < 0:
            state.spent += state.bound.pop(name, 0)
        elif name not in state.bound and (spell := self.catalog.get(name)):
            if spell.level > self.maximum():
                raise Refusal(
                    f"{name} binds {spell.level} mana, more than the maximum. Free some with `/mana release`."
                )
            state.bound[name] = spell.level
            self.recover(spell.level)

    def mark(self, spell: Spell) -> str:
        return "bound" if spell.name in self.state.bound else ""

    def summary(self) -> str:
        bound = list(self.state.bound)
        return f"{self.pool()} · bound: {text.some(bound)}" if bound else self.pool()

    def status(self) -> Sequence[Line | str]:
        return [f"Being bound: {text.some(list(self.state.binding))}"] if self.state.binding else []

    def when_short(self) -> str:
        return "Offer less, or `/rest` first."

    def plan(self, request: Request) -> Plan:
        spell = request.spell
        plan = self.new_plan(spell, points=request.number("sp"))
        if spell.name in self.state.bound and "unbound" not in request.flags:
            self.from_binding(request, plan)
        else:
            self.through_conduit(request, plan)
        return plan

    def from_binding(self, request: Request, plan: Plan) -> None:
        if request.numbers:
            raise Amendable(
                f"{plan.spell} is bound, and a bound spell needs no mana or blood. Leave them out to use the binding, "
                "or add `unbound` to roll and keep it.",
                {"Cast unbound": "unbound", "Use the binding": ""},
            )
        if self.sheet.encumbrance > LIGHT_LOAD:
            raise Amendable(
                f"A bound spell needs light encumbrance or none, and {self.sheet.name}'s is "
                f"{ENCUMBRANCE[self.sheet.encumbrance]}. Use `/caster edit encumbrance:1`, or add `unbound`.",
                {"Cast unbound": "unbound"},
            )
        plan.outcome, plan.cost, plan.spend = SUCCESS, "its binding", {f"binding {plan.spell}": 1}

    def through_conduit(self, request: Request, plan: Plan) -> None:
        self.need_book("An unbound cast")
        mana, blood, level = request.number("sp"), request.number("hp"), request.spell.level
        self.charge(plan, request, mana, f"{mana} mana")
        if blood:
            self.sacrifice(plan, "hp", blood)
            plan.cost += f" and {blood} HP"
        dice = TABLES.dice + mana - level
        limits.DICE.check(dice)
        working = f"Chaos Conduit: {TABLES.dice}d6 - {level} for the spell's level"
        if mana:
            working += f" + {mana} for mana"
        if dice < 0:
            plan.outcome = HORROR
            plan.notes.append(f"{working} is fewer than 0d6, so nothing is rolled.")
            return
        score = self.score("int")
        values = {
            f"Intelligence {score}": at(TABLES.intelligence, score - 1),
            "Encumbrance": -self.sheet.encumbrance,
            "Blood": blood,
        }
        mods = [Mod(label, value) for label, value in values.items() if value]
        plan.check = Check(dice, 6, [*mods, *request.mods], _bands(self.house.tables.get("conduit")))
        plan.notes.append(f"{working}.")

    def hint(self, plan: Plan) -> str:
        if "points" not in plan.spend:
            return "bound"
        risk = f"{plan.check.dice}d6" if plan.check else "certain Horror"
        return f"{super().hint(plan)}, {risk}"

    def compare(self, best: Spell, least: Spell) -> list[str]:
        def horror(request: Request) -> str:
            chances = self.chances(self.plan(request))
            return text.percent(float(sum(chance for outcome, chance in chances.items() if HORROR in outcome)))

        mana = self.maximum()
        return [
            f"{mana} mana: {text.count(mana, 'level')} of different spells bound safely, then endless unbound casts.",
            f"Risk of a Horror: {horror(Request(best, {'sp': best.level}))} for level {best.level} with {best.level} "
            f"mana, {horror(Request(least))} for level {least.level} with none.",
        ]
