"""A reagent caster's purse and doses."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.core import clock, data, limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import DMS, Line
from bot.rules.model.sheet import Count, Stored
from bot.rules.model.spells import Spell
from bot.rules.reading import lists
from bot.rules.systems.base import Act, Magic


class Tables(Struct):
    prices: list[int]
    boon: int


TABLES = data.toml("systems/reagents.toml", Tables)

minutes = lru_cache(maxsize=64)(clock.duration)

_COUNTED = re.compile(r"(?:(\d{1,9}) ?[x×*]? )?(.+?)(?:(?: ?[x×*] ?| )(\d{1,9}))?", re.IGNORECASE)


class Dose(Stored):
    spell: str
    level: Count
    made: Count  # When it was, or will be, finished.
    field: bool = False
    dud: bool = False


class Brewing(Stored):
    """A dose in the making, and what was paid for it."""

    dose: Dose
    gold: Count
    found: Count
    rare: tuple[str, ...] = ()


class State(Stored):
    gold: Count = 0
    found: Count = 0  # Reagents gathered on adventures, by value.
    rare: dict[str, Count] = {}
    doses: Annotated[list[Dose], Meta(max_length=limits.DOSES.most)] = []  # Oldest first.
    brewing: list[Brewing] = []
    boon_taken: bool = False


def tally(doses: Sequence[Dose]) -> str:
    return ", ".join(f"{spell} x{count}" for spell, count in Counter(dose.spell for dose in doses).items())


class Stock(Magic[State]):
    name = "reagents"
    State = State

    def life_left(self, dose: Dose) -> int | None:
        life = self.option("shelf-life")
        return None if life == "none" else max(0, dose.made + minutes(life) - self.sheet.elapsed)

    def fresh(self, spell: str = "") -> list[Dose]:
        return [dose for dose in self.state.doses if spell in ("", dose.spell) and self.life_left(dose) != 0]

    def spoiled(self) -> list[Dose]:
        return [dose for dose in self.state.doses if self.life_left(dose) == 0]

    def add(self, doses: list[Dose]) -> None:
        self.state.doses = sorted([*self.state.doses, *doses], key=lambda dose: dose.made)

    def give(self, spell: Spell, count: int) -> None:
        self.make_room(count)
        self.add([Dose(spell.name, spell.level, self.sheet.elapsed) for _ in range(count)])

    def remove(self, doses: list[Dose]) -> None:
        gone = set(map(id, doses))
        self.state.doses = [dose for dose in self.state.doses if id(dose) not in gone]

    def make_room(self, count: int) -> None:
        limits.DOSES.check(len(self.state.doses) + len(self.state.brewing) + count)

    def weight(self) -> str:
        return text.count(int(self.option("weight")) * sum(dose.level for dose in self.state.doses), "coin")

    def purse(self) -> str:
        gold, found = self.state.gold, self.state.found
        return f"{gold:,} gp and {found:,} gp of found reagents" if found else f"{gold:,} gp"

    def set_gold(self, gold: int) -> None:
        self.state.gold = gold

    def change_gold(self, gold: str | None, found: str | None) -> Act:
        if gold is None and found is None:
            raise Refusal("Give `change:` for gold or `found:` for reagents by value, like `+100`, `-25` or `=500`.")
        before = self.purse()
        for field, change in ("gold", gold), ("found", found):
            if change is not None:
                value = text.changed(getattr(self.state, field), change, "`+100`, `-25` or `=500`", limits.GOLD)
                if value < 0:
                    raise Refusal(f"{self.sheet.name} has {before}. Take away less.")
                limits.GOLD.check(value)
                setattr(self.state, field, value)
        return Act("counts the purse", [f"{before} → {self.purse()}"])

    def counted(self, typed: str, each: int | None) -> list[tuple[str, int | None]]:
        """Each name in `fireball x2, 3 sleep, web`, and its number of doses if one is given."""
        found = []
        for part in lists.split(typed, self.catalog):
            match = None if self.catalog.get(part) else _COUNTED.fullmatch(part)
            before, name, after = match.groups() if match else (None, part, None)
            counts = [int(count) for count in (before, after, each) if count is not None]
            if len(counts) > 1:
                raise Refusal("The number of doses is given twice. Use `x2` after each spell, or `doses:`.")
            if counts == [0]:
                raise Refusal(f"Give at least one dose, like `{name} x1`.")
            found.append((name, counts[0] if counts else None))
        return found

    def discard(self, typed: str, each: int | None) -> Act:
        gone: list[Dose] = []
        for name, count in self.counted(typed, each):
            if text.key(name) in ("spoiled", "spoilt"):
                kind, doses = "spoiled", self.spoiled()
            else:
                held = {text.key(dose.spell): dose.spell for dose in self.state.doses}
                kind = held.get(text.key(name)) or self.find(name).name
                doses, count = [dose for dose in self.state.doses if dose.spell == kind], count or 1
            if len(doses) < (count or 1):
                raise Refusal(f"{self.sheet.name} has {text.count(len(doses), f'{kind} dose')}. See `/reagents stock`.")
            self.remove(doses[:count])
            gone += doses[:count]
        return Act("discards doses", [tally(gone), self.summary()])

    def rare_ingredients(self) -> list[str]:
        named = (name for brew in self.house.homebrew.values() for name in brew.rare or ())
        return sorted({name.lower() for name in named} | set(self.state.rare))

    def adjustable(self) -> list[str]:
        known = (spell.name for spell in self.repertoire() if spell.level)
        held = (dose.spell for dose in self.state.doses)
        return [
            "gold",
            "found reagents",
            *super().adjustable(),
            *(f"dose {name}" for name in dict.fromkeys([*known, *held])),
            *(f"component {name}" for name in self.rare_ingredients()),
        ]

    def adjust(self, what: str, by: int) -> None:
        state = self.state
        match what.partition(" "):
            case ("gold" | "found" as field, _, _):
                setattr(state, field, max(0, min(limits.GOLD.most, getattr(state, field) + by)))
            case ("component", _, name):
                state.rare[name] = max(0, state.rare.get(name, 0) + by)
            case ("dose", _, name) if by < 0:
                self.remove(self.fresh(name)[:-by])
            case ("dose", _, name) if spell := self.catalog.get(name):
                self.give(spell, by)
            case _:
                super().adjust(what, by)

    def gauge(self, what: str) -> str:
        match what.partition(" "):
            case ("dose", _, name):
                return f"{text.count(len(self.fresh(name)), f'{name} dose')} left"
            case ("component", _, name):
                return f"{name} x{self.state.rare.get(name, 0)}"
        return super().gauge(what)

    def summary(self) -> str:
        fresh = len(self.fresh())
        doses, spoiled = text.count(fresh, "dose"), len(self.state.doses) - fresh
        return f"{doses} and {spoiled} spoiled · {self.purse()}" if spoiled else f"{doses} · {self.purse()}"

    def shelf(self, doses: list[Dose]) -> list[Line]:
        """One spell's fresh doses. Only DMs see which are duds."""
        parts = [tally(doses)]
        if in_field := sum(dose.field for dose in doses):
            parts.append(f"{in_field} made in the field")
        if life := self.life_left(doses[0]):
            parts.append(f"oldest keeps {clock.span(life)}")
        lines = [Line(" · ".join(parts))]
        if duds := [f"no. {place}" for place, dose in enumerate(doses, 1) if dose.dud]:
            lines.append(Line(f"↳ Dud, in order of use: {text.some(duds)} (DMs only)", DMS))
        return lines

    def status(self) -> Sequence[Line | str]:
        kinds: dict[str, list[Dose]] = {}
        for dose in self.fresh():
            kinds.setdefault(dose.spell, []).append(dose)
        lines: list[Line | str] = [line for spell in sorted(kinds) for line in self.shelf(kinds[spell])]
        if spoiled := self.spoiled():
            lines.append(f"Spoiled: {tally(spoiled)}. `/reagents discard spell:spoiled` throws them out.")
        if brewing := [each.dose for each in self.state.brewing]:
            lines.append(f"In preparation: {tally(brewing)}")
        if rare := [f"{name} x{count}" for name, count in self.state.rare.items() if count]:
            lines.append(f"Rare components: {text.some(rare)}")
        return [*lines, f"Weight: {self.weight()}"]

    def stock(self) -> Act:
        return Act("and their reagents", [self.summary(), *self.status()])
