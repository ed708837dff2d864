"""Casting and learning by Spellpoints."""

from collections.abc import Iterable

from bot.rules.core import clock, data, formulas, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.core.options import Option
from bot.rules.core.tables import TableKind
from bot.rules.model import editions
from bot.rules.model.plan import Band, Check, Mod, Outcome, Plan
from bot.rules.model.spells import Spell
from bot.rules.reading import castline
from bot.rules.reading.request import Request, Word
from bot.rules.systems.base import SUCCESS, Act
from bot.rules.systems.spellpoints import biomana
from bot.rules.systems.spellpoints.caster import Caster
from bot.rules.systems.spellpoints.tables import TABLES

PRIEST_LISTS = ("priest", "cleric", "druid")
CANTRIP = "cantrip"
NOT_UNITS = ("hp", "lvl", "level", "levels", "str", "con", "at", "on")
MOST_DOUBLINGS = 30  # Far beyond any pool.


def _unit(typed: str) -> str:
    unit = text.name(typed)
    if not unit.isalpha() or len(unit) > 20 or unit.lower() in NOT_UNITS:
        raise Refusal("A unit is one word of up to 20 letters that the cast line does not use, like `Gilves`.")
    return unit


class Spellpoints(Caster):
    title = "Spellpoints"
    rests = ("sleep", "cogitate", "rest")
    rest_advice = {
        "study": "The morning's study is `/spellpoints study`.",
        "cogitate": "A DM can allow it with `/campaign set option:spellpoints.cogitation value:on`.",
    }
    outcomes = {
        SUCCESS: Outcome("good", works=True),
        "Wild Surge": Outcome("dire", table="surge"),
        "Fizzle": Outcome("bad", advice="Nothing happens."),
    }
    table_kinds = {"surge": TableKind("Wild Surge", "tables/surge.csv")}
    options = {
        "spellpoints.repeat": Option("what casting a spell again does to its cost", ("add", "double", "off")),
        "spellpoints.surge": Option("a failed check rolls a Wild Surge, or fizzles", ("table", "fizzle")),
        "spellpoints.semi-opposition": Option("specialists cast opposition spells at double cost"),
        "spellpoints.biomana": Option("an empty caster may draw on life force"),
        "spellpoints.cogitation-day": Option("wizards have a secret day of long study"),
        "spellpoints.cogitation": Option("the Cogitation proficiency recovers points"),
        "spellpoints.jack-of-all-spells": Option("bards may learn priest spells"),
        "spellpoints.spelltrips": Option("Cantrip is cheap, or free, with Major Effects", ("off", "on", "free")),
        "unit": Option("what Spellpoints casters call a point", ("SP", "Gilves"), _unit),
    }
    words = {
        "lvl": Word("amount", "+1lvl", "cast as if of higher level, with a Wisdom check"),
        "sp": Word("amount", "+2sp", "strengthen a spellpoint spell"),
        "biomana": Word("flag", "biomana", "draw on life force, with an empty pool"),
        "major": Word("flag", "major", "a cantrip's Major Effect"),
        **castline.MOD,
    }
    guide = (
        "A spell costs twice its circle, and more each time it is repeated. Spending tires you.",
        "There is no roll unless you cast high, miss your study or reach outside your book. Then a failed "
        "Wisdom check is a Wild Surge.",
        "`/rest time:8h` gives an eighth of the pool each hour, and the morning's study follows by itself.",
        "`/spellpoints study` makes up a missed morning. `/spellpoints pack spells:` chooses the travelling book.",
        "With the optional rules on, `/spellpoints cogitation-day` shows your secret day, and "
        "`/rest time:4h kind:cogitate` may refill the pool twice as fast.",
    )

    @classmethod
    def own_spells(cls, listed: list[Spell]) -> Iterable[Spell]:
        return [*listed, *map(editions.from_row, data.rows("spellpoints/spells.csv"))]

    def priestly(self, spell: Spell) -> bool:
        return spell.listed in PRIEST_LISTS

    def learnable(self, spell: Spell) -> None:
        if not (self.bard and self.priestly(self.allowed(spell))):
            super().learnable(spell)
        elif not self.on("jack-of-all-spells"):
            raise Refusal(
                f"{spell.name} is a priest spell. A DM can open those to bards with "
                "`/campaign set option:spellpoints.jack-of-all-spells value:on`."
            )

    def open_to(self, spell: Spell) -> None:
        """Refuse what this caster's kind can never take up."""
        self.learnable(spell)
        self.mind(spell.level)
        if self.priestly(spell) and spell.level > TABLES.priest_circles:
            raise Refusal(f"Bards reach priest spells up to circle {TABLES.priest_circles}. Choose a lower one.")
        if spell.level > len(self.calling.circles):
            raise Refusal(f"Circle {spell.level} is beyond any {self.sheet.caster_class}. Choose a lower spell.")
        if self.opposed(spell) and not self.on("semi-opposition"):
            raise Refusal(
                f"{spell.name} is of a school barred to {self.sheet.name}. A DM can allow it with "
                "`/campaign set option:spellpoints.semi-opposition value:on`."
            )

    def learning_mods(self, spell: Spell) -> list[tuple[str, int]]:
        return [
            *super().learning_mods(spell),
            *([("opposition", TABLES.opposition_learning)] if self.opposed(spell) else []),
            *([("priest spell", TABLES.priest_learning)] if self.priestly(spell) else []),
        ]

    def retry(self, spell: Spell) -> str:
        if self.sheet.level > self.state.failed[spell.key]:
            return ""
        return "They can try again at their next level, or a DM can grant it with `/spells add`."

    def learn(self, spell: Spell, dice: Dice) -> Act:
        self.open_to(spell)
        most = self.mind(spell.level).most
        if most and sum(other.level == spell.level for other in self.repertoire()) >= most:
            raise Refusal(f"INT {self.score('int')} knows {most} spells of a circle. Make room with `/spells forget`.")
        return super().learn(spell, dice)

    def spelltrip(self, spell: Spell) -> bool:
        return spell.key == CANTRIP and self.on("spelltrips")

    def only_effect(self, request: Request) -> bool:
        """A Major Effect from a Cantrip that is still running."""
        return "major" in request.flags and self.sheet.elapsed < self.state.cantrip_until

    def base_cost(self, spell: Spell) -> tuple[int, str]:
        """The cost of a first cast, and the word for a spell that is dearer than most."""
        if self.spelltrip(spell):
            return 1, ""
        if self.priestly(spell):
            return 3 * spell.level, "priest spell"
        if self.opposed(spell):
            return 4 * spell.level, "opposition"
        return 2 * spell.level, ""

    def terms(self, request: Request) -> dict[str, int]:
        """The cost before any doubling, under the label of each part. The first may have no label."""
        spell = request.spell
        casts = self.state.casts.get(spell.key, 0)
        base, dear = self.base_cost(spell)
        repeats = max(0, casts - 1) if self.own_school(spell) else casts
        if self.spelltrip(spell):
            free = self.option("spelltrips") == "free" or self.only_effect(request)
            base, repeat = (0, 0) if free else (base, min(casts, 1))
        elif dear or self.option("repeat") == "double":
            repeat = base * 2 ** min(repeats, MOST_DOUBLINGS) - base
        else:
            repeat = spell.level * repeats if self.option("repeat") == "add" else 0
        return {
            dear: base,
            "repeat": repeat,
            "casting high": spell.level * request.number("lvl"),
            "extra": request.number("sp"),
            "Major Effect": int("major" in request.flags),
        }

    def price(self, request: Request, plan: Plan) -> None:
        terms = {label: points for label, points in self.terms(request).items() if points}
        cost = sum(terms.values())
        working = " + ".join(f"{points} {label}".rstrip() for label, points in terms.items()) or "0"
        doubled = {"outside the book": not self.packed(request.spell), "Cogitation Day": self.cogitating()}
        doublings = [f" x2 {label}" for label, applies in doubled.items() if applies and cost]
        if doublings:
            cost *= 2 ** len(doublings)
            working = (f"({working})" if len(terms) > 1 else working) + "".join(doublings)
        self.charge(plan, request, cost, working)
        if doublings:
            plan.cost += f" = {plan.spend['points']}"

    def when_short(self) -> str:
        return "Add `biomana`, or `/rest` first." if self.on("biomana") and not self.points() else super().when_short()

    def failure(self) -> str:
        return "Wild Surge" if self.option("surge") == "table" else "Fizzle"

    def check(self, request: Request) -> Check | None:
        circle = request.spell.level
        penalties = {
            "Casting high": request.number("lvl"),
            "Outside the book": 2 * circle * (not self.packed(request.spell) and "biomana" not in request.flags),
            "Missed study": circle * (not self.studied()),
            "Cogitation Day": 2 * circle * self.cogitating(),
        }
        mods = [Mod(label, -penalty) for label, penalty in penalties.items() if penalty]
        if not mods:
            return None
        mods = [Mod("Wisdom", self.score("wis")), *mods, *request.mods]
        return Check(1, 20, mods, [Band(self.failure()), Band(SUCCESS, 0)], under=True)

    def plan(self, request: Request) -> Plan:
        spell, sheet, extra = request.spell, self.sheet, request.number("sp")
        self.open_to(spell)
        if spell.level > self.circle():
            raise Refusal(
                f"Circle {spell.level} opens at level {self.calling.circles[spell.level - 1]}, and {sheet.name} is "
                f"level {sheet.level}. Choose a lower spell."
            )
        if extra and not formulas.takes_points(spell.effect, spell.scaling):
            raise Refusal(
                f"Extra points work only in spellpoint spells. To make {spell.name} stronger, cast high with `+1lvl`."
            )
        if "major" in request.flags and not self.spelltrip(spell):
            raise Refusal(
                "`major` goes with Cantrip, once a DM uses `/campaign set option:spellpoints.spelltrips value:on`."
            )
        level = max(1, sheet.level // 2 if self.priestly(spell) else sheet.level) + request.number("lvl")
        plan = self.new_plan(spell, level, extra)
        if "biomana" in request.flags:
            biomana.draw(self, request, plan, self.base_cost(spell)[0])
        else:
            self.price(request, plan)
        if level != sheet.level:
            plan.notes.append(f"Cast at level {level}.")
        if self.priestly(spell) and {"M", "DF"} & set(spell.components):
            plan.notes.append("It may call for its god's holy symbol.")
        if "major" in request.flags:
            plan.report = "A Major Effect needs the DM's approval."
        plan.check = self.check(request)
        plan.outcome = "" if plan.check else SUCCESS
        return plan

    def pay(self, plan: Plan, request: Request, dice: Dice) -> list[str]:
        spell, state = request.spell, self.state
        if not self.only_effect(request):
            state.casts[spell.key] = state.casts.get(spell.key, 0) + 1
            if spell.key == CANTRIP:
                state.cantrip_until = self.sheet.elapsed + self.sheet.level * clock.HOUR
        super().pay(plan, request, dice)
        return biomana.overload(self, spell.level, dice) if "biomana" in request.flags else []

    def compare(self, best: Spell, least: Spell) -> list[str]:
        surge = self.chances(self.plan(Request(least, {"lvl": 1}))).get(self.failure(), 0)
        return [
            self.day(best, least),
            "Different spells go further. Plain casts never fail, but they tire; casting one level high risks a "
            f"{self.failure()}, {text.percent(float(surge))}.",
        ]
