"""Bound spells are safe. Unbound ones go through the Chaos Conduit."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from bot.rules.core import clock, limits, text
from bot.rules.core.data import at
from bot.rules.core.errors import Amendable, Lacking, Refusal
from bot.rules.core.tables import TableKind
from bot.rules.model.audience import Line
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import Check, Mod, Outcome, Plan
from bot.rules.model.report import Report
from bot.rules.model.sheet import ENCUMBRANCE, Rest
from bot.rules.model.spells import Spell
from bot.rules.reading import castline, lists
from bot.rules.reading.request import Request, Word
from bot.rules.resources.ledger import Resource
from bot.rules.resources.pool import Pool
from bot.rules.resources.spellbook import find_all
from bot.rules.systems import forecast, tuning
from bot.rules.systems.base import SUCCESS, System
from bot.rules.systems.mana.bindings import Bindings, Book, State, to_bind
from bot.rules.systems.span import FULL_SLEEP, Span
from bot.rules.systems.spec import Spec

HORROR = "Cosmic Horror"
LIGHT_LOAD = 1
DELAY = "The spell goes off at the start of the caster's next turn. They count as Surprised until then."
FAILS = "The spell fails."
OUTCOMES = {
    HORROR: Outcome("dire", table="horror", advice=FAILS),
    "Success + Cosmic Horror": Outcome("mixed", works=True, table="horror", advice=DELAY),
    "Chaos Burst": Outcome("bad", table="burst", advice=FAILS),
    SUCCESS: Outcome("good", works=True, advice=DELAY),
}
CONDUIT = TableKind("Chaos Conduit", "tables/conduit.csv", tuple(reversed(OUTCOMES)))

SPEC = Spec(
    name="mana",
    edition="classic",
    unit="mana",
    classes=("wizard", "elf"),
    casts_as={"elf": "wizard"},
    outcomes=OUTCOMES,
    rests=("sleep", "rest"),
    options={
        "mana.pool": tuning.pool("1 mana a level", "mana"),
        "mana.cost": tuning.cost("1 mana a spell level", "mana", "the mana to bind a spell"),
        "mana.rest": tuning.hours("the hours of rest that refill the pool", [FULL_SLEEP], "6", ["Refilled"]),
    },
    work={"bind": "binding"},
    table_kinds={
        "burst": TableKind("Chaos Burst", "tables/burst.csv"),
        "horror": TableKind(HORROR, "tables/horror.csv"),
        "conduit": CONDUIT,
    },
    words={
        "sp": Word("amount", "+1mana", "roll one more die for each mana", offered=tuple(range(1, 13))),
        "hp": Word("amount", "+2hp", "+1 to the roll for each hit point that you give up", offered=(1, 2, 3, 5)),
        "unbound": Word("flag", "unbound", "roll for a bound spell, and keep its binding"),
        **castline.MOD,
    },
    guide=(
        "You have {mana.pool}, and can try a spell of any level. `/rest time:{mana.rest}` gives all your mana back.",
        "A bound spell is safe, and needs no roll. Binding takes an hour, and {mana.cost}.",
        "{?work}To bind one, type `/mana bind spells:{spell}`.",
        "Any other spell is risky. You roll 3 dice, less one for each spell level, and want a high total. "
        "Each `+1mana` adds a die.",
        "`/mana release spell:` gives up a bound spell without casting it.",
    ),
)


class Tables(Struct):
    dice: int
    intelligence: list[int]


class Mana(System[State]):
    spec = SPEC
    State = State

    @property
    def pool(self) -> Pool:
        return Pool(self.state, self.sheet.name, self._unbound(), self.unit, sum(self.state.binding.values()))

    @cached_property
    def book(self) -> Book:
        return Book(self.body, self.casting, self.catalog, self.state)

    def resources(self) -> list[Resource]:
        pool = self.pool
        return [*pool.resources(), Bindings(self, pool)]

    def _unbound(self) -> int:
        """Return the pool's maximum, less the mana in bindings."""
        own = self.own("mana.pool")
        return (self.level if own is None else own) - sum(self.state.bound.values())

    def normalize(self) -> None:
        while self.state.bound and self._unbound() + self.state.offset < 0:
            self.state.unbind(next(reversed(self.state.bound)))
        self.pool.normalize()

    def bind(self, typed: str) -> Report:
        """Start the hour that binds the typed spells, and take their mana."""
        self.body.need_idle()
        self.body.need_book("Binding")
        wanted: dict[str, int] = {}
        chosen = lists.read(typed, self.catalog)
        spells = find_all((listed.name for listed in chosen), self.book.find_known)
        for listed in chosen:
            spell = spells[listed.name]
            if spell.name in self.state.bound or spell.name in wanted or (listed.count or 1) > 1:
                raise Refusal(f"{spell.name} cannot be bound twice at once. Leave the second out.")
            wanted[spell.name] = to_bind(self.house, spell)
        cost, pool = sum(wanted.values()), self.pool
        if cost > pool.points:
            short = f"Binding that takes {cost} mana, and {self.sheet.name} has {pool.points}/{pool.maximum}."
            if cost <= pool.maximum:
                raise Lacking(short, "Bind fewer spells, or `/rest` first.")
            release = ", or free a bound spell with `/mana release`" if self.state.bound else ""
            raise Refusal(f"{short} No rest would bring enough. Bind fewer or lower spells{release}.")
        self.start("bind", clock.HOUR)
        self.state.binding = wanted
        return Report("binds spells", [text.listed(wanted), f"Cost {cost} mana · {self.pool.gauge()}"])

    def release(self, typed: str) -> Report:
        """Free the binding of the typed spell."""
        bound = {text.key(name): name for name in self.state.bound}
        name = bound.get(text.key(text.unhinted(typed))) or self.book.find(typed).name
        if name not in self.state.bound:
            raise Refusal(f"{name} is not bound. `/status` shows what is.")
        self.state.unbind(name)
        return Report(f"releases {name}", [self.line()])

    def full_rest(self, kind: Rest) -> int:
        return self.house.edges("mana.rest", [FULL_SLEEP])[0]

    def advance(self, span: Span) -> list[str]:
        if span.kind == "bind":
            if span.whole:
                self.state.bound |= self.state.binding
            self.state.binding = {}
        elif span.kind in self.spec.rests and span.total >= self.full_rest("rest"):
            self.pool.refill()
        return []

    def plan(self, request: Request) -> Plan:
        spell = request.spell
        plan = self.new_plan(spell, points=request.number("sp"))
        if spell.name in self.state.bound and "unbound" not in request.flags:
            self._from_binding(request, plan)
        else:
            self._through_conduit(request, plan)
        return plan

    def _from_binding(self, request: Request, plan: Plan) -> None:
        if request.numbers:
            raise Amendable(
                f"{plan.spell} is bound, and a bound spell needs no mana or hit points. Leave them out to use the "
                "binding, or add `unbound` to roll and keep the binding.",
                {"Cast unbound": "unbound", "Use the binding": ""},
            )
        if self.sheet.encumbrance > LIGHT_LOAD:
            raise Amendable(
                f"A bound spell needs light encumbrance or none, and {self.sheet.name}'s is "
                f"{ENCUMBRANCE[self.sheet.encumbrance]}. If they drop some gear, use "
                "`/caster edit encumbrance:1`. Or add `unbound` to roll for the spell.",
                {"Cast unbound": "unbound"},
            )
        plan.outcome, plan.cost, plan.spend = SUCCESS, "1 binding", {f"binding {plan.spell}": 1}

    def _through_conduit(self, request: Request, plan: Plan) -> None:
        self.body.need_book("An unbound cast")
        tables, level = self.house.figures("mana", Tables), request.spell.level
        mana, blood = request.number("sp"), request.number("hp")
        self.pool.charge(plan, mana, f"{mana} mana", request.cost_mods, "Spend less mana, or `/rest` first.")
        if blood:
            self.body.sacrifice(plan, "hp", blood)
            plan.cost += f" and {blood} HP"
        dice = tables.dice + mana - level
        limits.DICE.check(dice)
        working = f"{tables.dice}, less {level} for a level {level} spell" + (f", plus {mana} for mana" if mana else "")
        if dice < 0:
            plan.outcome = HORROR
            plan.notes.append(f"There are too few dice to roll ({working}), which is always a {HORROR}.")
            return
        score, conduit = self.body.score("int"), self.house.table("conduit", CONDUIT)
        assert conduit
        values = {
            f"Intelligence {score}": at(tables.intelligence, score - 1),
            "Encumbrance": -self.sheet.encumbrance,
            "Blood": blood,
        }
        mods = [*(Mod(label, value) for label, value in values.items() if value), *request.mods]
        edges, outcomes = tuple(row.low for row in conduit.rows[1:]), tuple(row.result for row in conduit.rows)
        plan.check = Check(dice, 6, mods, edges, () if outcomes == tuple(OUTCOMES) else outcomes)
        plan.notes.append(f"Rolls {dice} {'die' if dice == 1 else 'dice'}: {working}.")

    def summary(self) -> list[Gauge | str]:
        return [self.pool.gauge()]

    def condition(self) -> str:
        return f"bound: {text.some(list(self.state.bound))}" if self.state.bound else ""

    def status(self) -> Sequence[Line | str]:
        return [f"Being bound: {text.some(list(self.state.binding))}"] if self.state.binding else []

    def hint(self, plan: Plan) -> str:
        if f"binding {plan.spell}" in plan.spend:
            return "bound"
        risk = f"{plan.check.dice}d6" if plan.check else "certain Horror"
        return f"{super().hint(plan)}, {risk}"

    def compare(self, best: Spell, least: Spell) -> list[str]:
        def horror(request: Request) -> str:
            chances = forecast.chances(self, self.plan(request)).items()
            return text.percent(float(sum(chance for name, chance in chances if OUTCOMES[name].table == "horror")))

        mana = self.pool.maximum
        offered, safe = min(mana, best.level), f"{text.count(mana, 'level')} of different spells bound safely"
        if self.house.scale("mana.cost"):
            safe = f"a level {best.level} spell bound safely for {to_bind(self.house, best)}"
        return [
            f"{mana} mana: {safe}. Unbound casts have no limit.",
            f"Risk of a Horror: {horror(Request(best, {'sp': offered}))} for level {best.level} with {offered} "
            f"mana, {horror(Request(least))} for level {least.level} with none.",
        ]
