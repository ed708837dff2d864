"""What the systems with a pool of points share."""

from abc import abstractmethod
from copy import deepcopy
from typing import Annotated, TypeVar

from msgspec import Meta

from bot.rules.core import limits, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal
from bot.rules.model.plan import Plan
from bot.rules.model.sheet import Count, Stored
from bot.rules.model.spells import Spell
from bot.rules.reading.request import Request
from bot.rules.systems.base import Magic


class Pool(Stored):
    spent: Count = 0
    offset: Annotated[int, Meta(ge=-limits.POINTS.most, le=limits.POINTS.most)] = 0  # The DM's, on the maximum.


P = TypeVar("P", bound=Pool)


class PoolMagic(Magic[P]):
    def unit(self) -> str:
        return "SP"

    @abstractmethod
    def earned(self) -> int:
        """The maximum that the rules give."""

    def maximum(self) -> int:
        return max(0, self.earned() + self.state.offset)

    def points(self) -> int:
        return max(0, self.maximum() - self.state.spent)

    def set_points(self, points: int) -> None:
        if points > self.maximum():
            raise Refusal(f"The pool holds {self.maximum()} at most. Lower `points:`, or leave it out for a full pool.")
        self.state.spent = 0
        self.settle()
        self.state.spent = max(0, self.points() - points)

    def recover(self, points: int) -> None:
        self.state.spent = max(0, self.state.spent - points)

    def settle(self) -> None:
        self.state.spent = min(self.state.spent, self.maximum())

    def charge(self, plan: Plan, request: Request, points: int, working: str) -> None:
        """Put the price on the plan, after the DM's modifiers, or refuse it."""
        for mod in request.cost_mods:
            points += mod.value
            working += f" {'+' if mod.value > 0 else '-'} {abs(mod.value)} {mod.label}"
        points = max(0, points)
        if points > self.points():
            raise Refusal(
                f"{plan.spell} costs {points:,} {self.unit()}, and {self.sheet.name} has "
                f"{self.points()}/{self.maximum()}. {self.when_short()}"
            )
        plan.cost = working
        plan.spend["points"] = points

    def when_short(self) -> str:
        return "Cast something cheaper, or `/rest` first."

    def hint(self, plan: Plan) -> str:
        return f"{plan.spend['points']} {self.unit()}" if "points" in plan.spend else plan.cost

    def adjustable(self) -> list[str]:
        return ["points", "maximum", *super().adjustable()]

    def adjust(self, what: str, by: int) -> None:
        if what == "points":
            self.recover(max(by, -self.points()))
        elif what == "maximum":
            self.state.offset += max(by, -self.maximum())
            limits.POINTS.check(abs(self.state.offset))
        else:
            super().adjust(what, by)

    def pool(self) -> str:
        points, maximum = self.points(), self.maximum()
        return f"{text.bar(points, maximum)} {points}/{maximum} {self.unit()}"

    def summary(self) -> str:
        return self.pool()

    def casts_in_a_row(self, spell: Spell) -> int:
        """How often a copy of this caster can cast the spell before the rules refuse."""
        twin = type(self)(deepcopy(self.sheet), self.house)
        casts = 0
        try:
            while True:
                twin.pay(twin.plan(request := twin.plainest(spell)), request, Dice(lambda sides: sides))
                casts += 1
        except Refusal:
            return casts

    def plainest(self, spell: Spell) -> Request:
        return Request(spell)

    def day(self, best: Spell, least: Spell) -> str:
        casts = (
            f"{text.count(self.casts_in_a_row(spell), 'cast')} of one level {spell.level} spell"
            for spell in dict.fromkeys((best, least))
        )
        return f"{self.maximum()} points: {', or '.join(casts)}."
