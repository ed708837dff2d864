"""A pool of points."""

from typing import Annotated

from msgspec import Meta

from bot.rules.core import limits
from bot.rules.core.errors import Lacking
from bot.rules.model.gauge import Gauge
from bot.rules.model.plan import Mod, Plan
from bot.rules.model.stored import Count, Stored
from bot.rules.resources.ledger import Resource

CHEAPER = "Cast something cheaper, or `/rest` first."


class PoolState(Stored):
    spent: Count = 0
    offset: Annotated[int, Meta(ge=-limits.POINTS.most, le=limits.POINTS.most)] = 0  # The DM's, on the maximum.
    cut: tuple[Count, Count] | None = None  # Spent points that a smaller pool cannot hold, and its maximum.


class Pool(Resource):
    key = "points"

    def __init__(self, state: PoolState, owner: str, earned: int, unit: str = "SP", held: int = 0) -> None:
        """View a pool whose maximum by the rules is `earned`. `held` points are unspent, but out of reach for now."""
        self.state, self.owner, self.unit, self.held = state, owner, unit, held
        self.maximum = max(0, earned + state.offset)

    @property
    def points(self) -> int:
        return max(0, self.maximum - self.state.spent - self.held)

    def resources(self) -> list[Resource]:
        return [self, Maximum(self)]

    def change(self, by: int, part: str = "") -> None:
        state = self.state
        if state.cut and (spare := by - state.spent) > 0:
            state.cut = (state.cut[0] - spare, state.cut[1]) if state.cut[0] > spare else None
        state.spent = max(0, state.spent - max(by, -self.points))

    def gauge(self, part: str = "") -> Gauge:
        return Gauge("bar", self.unit, self.points, self.maximum)

    def refill(self) -> None:
        self.state.spent, self.state.cut = 0, None

    def normalize(self) -> None:
        """Count as spent again the points that a smaller pool could not hold, as it grows back."""
        state, maximum = self.state, self.maximum
        cut, held_then = state.cut or (0, maximum)
        moved = min(cut, max(0, maximum - held_then), maximum - state.spent)
        state.spent += moved
        state.cut = (cut - moved, maximum) if cut > moved else None

    def charge(self, plan: Plan, points: int, working: str, mods: list[Mod], fix: str = CHEAPER) -> None:
        """Put the price on the plan, after the DM's modifiers, or refuse it."""
        for mod in mods:
            points += mod.value
            working += f" {'+' if mod.value > 0 else '-'} {abs(mod.value)} {mod.label}"
        points = max(0, points)
        if points > self.points:
            fix = (
                "That is more than their maximum, so cast something cheaper."
                if points > self.maximum and fix == CHEAPER
                else fix
            )
            raise Lacking(
                f"{plan.spell} costs {points:,} {self.unit}, and {self.owner} has {self.points}/{self.maximum}.", fix
            )
        plan.cost = working
        plan.spend[self.key] = points


class Maximum(Resource):
    key = "maximum"

    def __init__(self, pool: Pool) -> None:
        self.pool = pool

    def change(self, by: int, part: str = "") -> None:
        self.pool.state.offset += max(by, -self.pool.maximum)
        limits.POINTS.check(abs(self.pool.state.offset))

    def gauge(self, part: str = "") -> Gauge:
        return self.pool.gauge()
