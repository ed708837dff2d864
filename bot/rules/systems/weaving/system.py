"""Casting by Spell Weaving."""

from bot.rules.core import limits, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Amendable, Refusal
from bot.rules.core.options import Option
from bot.rules.model.plan import Check, Plan
from bot.rules.model.spells import Spell
from bot.rules.reading import castline
from bot.rules.reading.request import Request, Word
from bot.rules.systems.base import Act
from bot.rules.systems.weaving import roll
from bot.rules.systems.weaving.weaver import TABLES, Weaver

_RANK = {band.outcome: rank for rank, band in enumerate(TABLES.bands)}


class Weaving(Weaver):
    title = "Weaving"
    outcomes = TABLES.outcomes
    bands = TABLES.bands
    rests = ("sleep", "study", "meditate")
    rest_advice = {"meditate": "A DM can allow it with `/campaign set option:weaving.meditation value:on`."}
    options = {"weaving.meditation": Option("meditation recovers points as study does")}
    words = {
        "sp": Word("amount", "+1sp", "+1 for each extra point"),
        "hp": Word("amount", "+2hp", "+1 for every 2 HP sacrificed"),
        "str": Word("amount", "+1str", "+4 for each point of STR sacrificed"),
        "con": Word("amount", "+1con", "+4 for each point of CON sacrificed"),
        "slow": Word("number", "slow 2", "+1 for each extra unit of time"),
        "rush": Word("number", "rush 1", "-2 a phase or -5 a round saved"),
        "instant": Word("flag", "instant", "no casting time, at -5 or worse"),
        "silent": Word("flag", "silent", "no verbal component, -4"),
        "still": Word("flag", "still", "no somatic component, -4"),
        "with": Word("text", "with sulphur", "a material component, +1 until the DM rules"),
        "minor": Word("text", "minor green flame", "a small variation, -2 until the DM rules"),
        "major": Word("text", "major snowball", "a large variation, -4 until the DM rules"),
        "disguise": Word("spell", "disguise sleep 3", "pass it off as another spell"),
        "slot": Word("number", "slot 4", "use a higher slot"),
        "hurt": Word("number", "hurt 3", "damage taken last round"),
        "chain": Word("number", "chain 2", "rounds spent casting just before"),
        "distracted": Word("number", "distracted 2", "distraction, from 1 to 4"),
        **castline.MOD,
    }
    guide = (
        "A spell costs twice its level and a slot. Then a d20 says how well it went, from Backfire to Wow.",
        "`/rest time:8h` or `/rest time:3h kind:study` refills the pool; less gives a share.",
        "`/spells learn spell:` then `/weaving memorize spell:` takes up a new spell.",
        "`/weaving cancel spell:` gives up a spell before the roll, and still pays for it.",
    )

    def gate(self, level: int) -> None:
        self.mind(level)
        if level > len(self.slots()):
            needed = next(index for index, slots in enumerate(TABLES.slots, 1) if len(slots) >= level)
            raise Refusal(
                f"Level {level} spells open at level {needed}, and {self.sheet.name} is level {self.sheet.level}. "
                "Choose a lower spell."
            )

    def lowest_free_slot(self, level: int) -> int:
        """Of this level or higher; 0 if there is none."""
        return next(filter(self.free_slots, range(level, len(self.slots()) + 1)), 0)

    def slot_for(self, request: Request, level: int) -> int:
        name, highest = self.sheet.name, len(self.slots())
        slot = request.number("slot") or level
        if not level <= slot <= highest:
            fits = f"`slot {level}`" + (f" to `slot {highest}`" if highest > level else "")
            raise Refusal(f"{name} cannot put {request.spell.name} in a level {slot} slot. Use {fits}.")
        if self.free_slots(slot):
            return slot
        none_left, other = f"{name} has no level {slot} slot left.", self.lowest_free_slot(level)
        if not other:
            raise Refusal(f"{none_left} `/rest` first.")
        if "slot" in request.numbers:
            raise Refusal(f"{none_left} Use `slot {other}`.")
        raise Amendable(f"{none_left} Add `slot {other}`, or `/rest`.", {f"Use a level {other} slot": f"slot {other}"})

    def price(self, request: Request, level: int) -> Plan:
        self.gate(level)
        base, extra = 2 * level, request.number("sp")
        if extra > level:
            raise Refusal(f"Extra points stop at the spell's level. Use `+{level}sp` or less.")
        plan = self.new_plan(request.spell, points=extra)
        self.charge(plan, request, base + extra, f"{base} + {extra} extra" if extra else f"{base}")
        plan.spend[f"slot {self.slot_for(request, level)}"] = 1
        return plan

    def plan(self, request: Request) -> Plan:
        spell, fake = request.spell, request.disguise
        raised = [ruling.level for _, _, ruling in roll.rulings(self, request) if ruling]
        level = min(limits.MAX_SPELL_LEVEL, max([spell.level, *raised]))
        plan = self.price(request, level)
        plan.check = Check(1, 20, roll.modifiers(self, request, plan, level))
        if "chain" in request.numbers and spell.key == self.state.last_spell:
            plan.notes.append("No penalty for chaining: it is the spell cast last.")
        if fake:
            if fake.key == spell.key:
                raise Refusal("A spell cannot be disguised as itself. Name another after `disguise`.")
            if "M" in fake.components:
                plan.notes.append(f"It needs {fake.name}'s material component, and can use no other.")
            elif "with" in request.texts:
                raise Refusal(
                    f"Trickery allows only the faked spell's component, and {fake.name} has none. Leave out `with`."
                )
            plan.disguise = fake.name, f"Spellcraft -{request.number('disguise')}"
        return plan

    def pay(self, plan: Plan, request: Request, dice: Dice) -> list[str]:
        self.state.last_spell = request.spell.key
        return super().pay(plan, request, dice)

    def receipt(self, plan: Plan) -> list[str]:
        return [self.pool(), *map(self.gauge, plan.spend)]

    @classmethod
    def outcome(cls, check: Check, rolled: int, modifier: int) -> str:
        result = super().outcome(check, rolled, modifier)
        if rolled == 1:
            return min(result, "Normal" if modifier >= 20 else "Partial", key=_RANK.__getitem__)
        if rolled == 20:
            return max(result, "Normal" if modifier <= -14 else "Better", key=_RANK.__getitem__)
        return result

    def cancel(self, typed: str, dice: Dice) -> Act:
        request = self.plainest(self.known(self.find(typed)))
        plan = self.price(request, request.spell.level)
        self.pay(plan, request, dice)
        return Act(f"cancels {plan.spell}", [" · ".join(filter(None, [f"Cost {plan.cost}", *self.receipt(plan)]))])

    def plainest(self, spell: Spell) -> Request:
        return Request(spell, {"slot": self.lowest_free_slot(spell.level)})

    def compare(self, best: Spell, least: Spell) -> list[str]:
        chances = self.chances(self.plan(Request(best)))
        risks = (f"{text.percent(float(chances.get(name, 0)))} {name}" for name in ("Partial", "Fizzle", "Backfire"))
        return [self.day(best, least), f"Every cast is rolled. At level {best.level}: {', '.join(risks)}."]
