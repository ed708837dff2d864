"""A reagent caster's purse and doses."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

import data
from bot.rules.core import clock, limits, text
from bot.rules.core.audience import DMS, Line
from bot.rules.core.errors import Refusal
from bot.rules.core.sheet import Count, Stored
from bot.rules.systems.base import Act, Magic


class Tables(Struct):
    prices: list[int]
    boon: int


TABLES = data.toml("systems/reagents.toml", Tables)

minutes = lru_cache(maxsize=64)(clock.duration)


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

    def remove(self, doses: list[Dose]) -> None:
        gone = set(map(id, doses))
        self.state.doses = [dose for dose in self.state.doses if id(dose) not in gone]

    def make_room(self, count: int) -> None:
        limits.DOSES.check(len(self.state.doses) + len(self.state.brewing) + count)

    def weight(self) -> str:
        return text.count(int(self.option("weight")) * sum(dose.level for dose in self.state.doses), "coin")

    def purse(self) -> str:
        return f"{self.state.gold:,} gp" + f" and {self.state.found:,} gp of found reagents" * bool(self.state.found)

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

    def discard(self, typed: str, count: int | None) -> Act:
        if text.key(text.unhinted(typed)) in ("spoiled", "spoilt"):
            name, doses = "spoiled", self.spoiled()
        else:
            held = {text.key(dose.spell): dose.spell for dose in self.state.doses}
            name = held.get(text.key(text.unhinted(typed))) or self.find(typed).name
            doses, count = [dose for dose in self.state.doses if dose.spell == name], count or 1
        if len(doses) < (count or 1):
            raise Refusal(f"{self.sheet.name} has {text.count(len(doses), f'{name} dose')}. See `/reagents stock`.")
        self.remove(doses[:count])
        return Act("discards doses", [tally(doses[:count]), self.summary()])

    def rare_ingredients(self) -> list[str]:
        named = (name for brew in self.house.homebrew.values() for name in brew.rare or ())
        return sorted({name.lower() for name in named} | set(self.state.rare))

    def adjustable(self) -> list[str]:
        return [
            *("gold", "found reagents", *super().adjustable()),
            *(f"dose {spell.name}" for spell in self.repertoire() if spell.level),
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
                self.make_room(by)
                state.doses += [Dose(spell.name, spell.level, self.sheet.elapsed) for _ in range(by)]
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
        return f"{text.count(len(self.fresh()), 'dose')} · {self.purse()}"

    def status(self) -> Sequence[Line | str]:
        lines: list[Line | str] = []
        kinds: dict[str, list[Dose]] = {}
        for dose in self.fresh():
            kinds.setdefault(dose.spell, []).append(dose)
        for spell, doses in sorted(kinds.items()):
            in_field, life = sum(dose.field for dose in doses), self.life_left(doses[0])
            details = [
                f"{in_field} made in the field" * bool(in_field),
                f"oldest keeps {clock.span(life)}" if life else "",
            ]
            lines.append(" · ".join(filter(None, [f"{spell} x{len(doses)}", *details])))
            if duds := [f"{place}" for place, dose in enumerate(doses, 1) if dose.dud]:
                lines.append(Line(f"Dud, in order of use: {text.some(duds)}", DMS))
        rare = [f"{name} x{count}" for name, count in self.state.rare.items() if count]
        brewing = [each.dose for each in self.state.brewing]
        return [
            *lines,
            f"Spoiled: {tally(self.spoiled())}. `/reagents discard spell:spoiled`" * bool(self.spoiled()),
            f"In preparation: {tally(brewing)}" * bool(brewing),
            f"Rare components: {text.some(rare)}" * bool(rare),
            f"Weight: {self.weight()}",
        ]

    def stock(self) -> Act:
        return Act("and their reagents", [self.summary(), *self.status()])
