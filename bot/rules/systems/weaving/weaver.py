"""A weaver's pool, slots, memory and recovery."""

from bisect import bisect_right
from collections.abc import Sequence

from msgspec import Struct

from bot.rules.core import clock, data, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import Line
from bot.rules.model.plan import Band, Mod, Outcome
from bot.rules.model.sheet import Count
from bot.rules.model.spells import Spell
from bot.rules.systems.base import SHORT_SLEEP, Act, Span
from bot.rules.systems.scholar import Mind, Scholar, Studies


class Judged(Struct):
    title: str
    value: int
    low: int
    high: int


class Tables(Struct):
    bands: list[Band]
    slots: list[list[int]]
    intelligence: list[Mind]
    wisdom: list[int]
    injury: list[int]
    recovery: dict[str, list[int]]
    modifiers: dict[str, int]
    most: dict[str, int]
    rulings: dict[str, Judged]
    outcomes: dict[str, Outcome]


TABLES = data.toml("systems/weaving.toml", Tables)


class State(Studies):
    used: dict[str, Count] = {}  # Slots, by spell level.
    unmemorized: list[str] = []
    blocked: list[str] = []  # Would not stay in mind; they can try again after sleep.
    slept_at: Count = 0
    last_spell: str = ""


class Weaver(Scholar[State]):
    name = "weaving"
    State = State
    minds = TABLES.intelligence

    def earned(self) -> int:
        return self.sheet.level * (self.sheet.level + 1) // 2 + 1

    def slots(self) -> list[int]:
        return TABLES.slots[self.sheet.level - 1]

    def free_slots(self, level: int) -> int:
        slots = self.slots()
        return max(0, slots[level - 1] - self.state.used.get(str(level), 0)) if level <= len(slots) else 0

    def give_slots(self, level: int, count: int) -> None:
        most = self.slots()[level - 1] if level <= len(self.slots()) else 0
        self.state.used[str(level)] = max(0, min(most, self.state.used.get(str(level), 0) - count))

    def sleepless_days(self) -> int:
        return max(0, self.sheet.elapsed - self.state.slept_at) // clock.DAY

    def arrive(self) -> None:
        self.state.slept_at = self.sheet.elapsed

    def adjustable(self) -> list[str]:
        return [*super().adjustable(), *(f"slot {level}" for level in range(1, len(self.slots()) + 1))]

    def adjust(self, what: str, by: int) -> None:
        if what.startswith("slot "):
            self.give_slots(int(what.removeprefix("slot ")), by)
        else:
            super().adjust(what, by)

    def gauge(self, what: str) -> str:
        if what.startswith("slot ") and (level := int(what.removeprefix("slot "))) <= len(self.slots()):
            return f"level {level} slots {self.free_slots(level)}/{self.slots()[level - 1]}"
        return super().gauge(what)

    def summary(self) -> str:
        slots = ", ".join(f"{self.free_slots(level)}/{most}" for level, most in enumerate(self.slots(), 1))
        return f"{self.pool()} · slots {slots}"

    def status(self) -> Sequence[Line | str]:
        known, days = self.sheet.known, self.sleepless_days()
        waiting = [known[key] for key in self.state.unmemorized if key in known]
        penalty = days * TABLES.modifiers["sleepless_day"]
        return [
            f"Not memorized: {text.some(waiting)}" if waiting else "",
            f"{text.count(days, 'day')} without sleep: {penalty} to cast" if days else "",
        ]

    # Memory.

    def memorized(self, spell: Spell) -> bool:
        return spell.key not in self.state.unmemorized

    def mark(self, spell: Spell) -> str:
        return "" if self.memorized(spell) else "not memorized"

    def forget(self, key: str) -> None:
        super().forget(key)
        if key in self.state.unmemorized:
            self.state.unmemorized.remove(key)

    def grant(self, spell: Spell, *, by_dm: bool) -> None:
        super().grant(spell, by_dm=by_dm)
        if spell.key in self.state.blocked and self.memorized(spell):
            self.state.unmemorized.append(spell.key)

    def learn(self, spell: Spell, dice: Dice) -> Act:
        act = super().learn(spell, dice)
        if self.knows(spell) and self.memorized(spell):
            self.state.unmemorized.append(spell.key)
            act.lines = [*act.lines, f"Next: `/weaving memorize spell:{spell.name}`"]
        return act

    def memorize(self, typed: str, dice: Dice) -> Act:
        spell = self.known(self.find(typed))
        if self.memorized(spell):
            raise Refusal(f"{spell.name} is memorized already. `/spells list` shows which are not.")
        if spell.key in self.state.blocked:
            raise Refusal(f"{spell.name} would not stay in mind today. Sleep five hours with `/rest`, then try again.")
        self.need_book("Memorizing")
        mind = self.mind(spell.level)
        most, automatic = mind.most, min(len(self.slots()), mind.highest)
        held = [other.level for other in self.repertoire() if self.memorized(other)]
        if most and held.count(spell.level) >= most:
            raise Refusal(
                f"INT {self.score('int')} holds {most} spells of a level. Make room with `/weaving unmemorize`."
            )
        if not most:
            line = f"INT {self.score('int')} needs no roll."
        elif len(held) < automatic:
            line = f"No roll is needed to hold {text.count(automatic, 'spell')}."
        else:
            passed, line = self.learning_roll(spell, dice)
            if not passed:
                self.state.blocked.append(spell.key)
                return Act(f"fails to memorize {spell.name}", [line, "They can try again after five hours' sleep."])
        self.state.unmemorized.remove(spell.key)
        return Act(f"memorizes {spell.name}", [line])

    def unmemorize(self, typed: str) -> Act:
        spell = self.known(self.find(typed))
        if not self.memorized(spell):
            raise Refusal(f"{spell.name} is not memorized. `/spells list` shows which are.")
        self.state.unmemorized.append(spell.key)
        return Act(
            f"lets {spell.name} go from memory", [f"It can still be cast, at {TABLES.modifiers['unmemorized']}."]
        )

    # Rest.

    def rest_kinds(self) -> tuple[str, ...]:
        return ("sleep", "study", "meditate") if self.on("meditation") else ("sleep", "study")

    def begin_rest(self, kind: str, mods: list[Mod], dice: Dice) -> list[str]:
        if kind == "study":
            self.need_book("Study")
            if self.sleepless_days():
                raise Refusal(f"{self.sheet.name} is too tired to study. Sleep five hours with `/rest` first.")
            for mod in mods:
                if mod.value < 0 and "distract" in mod.label.lower():
                    raise Refusal(f"Nobody can study under “{mod.label}”. Sleep instead, or ask a DM to remove it.")
        return []

    def share(self, quarters: int) -> int:
        return max(1, self.maximum() * quarters // 4) if quarters else 0

    def advance(self, span: Span) -> list[str]:
        if span.slept(SHORT_SLEEP):
            self.state.slept_at = self.sheet.elapsed
            self.state.blocked = []
        edges = TABLES.recovery.get(span.kind, ())
        paid, quarters = bisect_right(edges, span.earlier), bisect_right(edges, span.total)
        if quarters > paid:
            self.recover(self.share(quarters) - self.share(paid))
            for level, most in enumerate(self.slots(), 1):
                self.give_slots(level, most * quarters // 4 - most * paid // 4)
            if not self.state.spent:
                self.state.used = {}
        return []
