"""Bound spells. Each takes its mana from the maximum of the pool."""

from bot.rules.core.errors import Refusal
from bot.rules.model.catalog import Catalog
from bot.rules.model.gauge import Gauge
from bot.rules.model.house import House
from bot.rules.model.sheet import Casting
from bot.rules.model.spells import Spell
from bot.rules.model.stored import Count
from bot.rules.resources.body import Body
from bot.rules.resources.ledger import Resource
from bot.rules.resources.pool import Pool, PoolState
from bot.rules.resources.spellbook import Spellbook
from bot.rules.systems.base import System


def to_bind(house: House, spell: Spell) -> int:
    """Return the mana that binding the spell takes."""
    return house.cost("mana.cost", spell, spell.level)


class State(PoolState):
    bound: dict[str, Count] = {}  # The mana in each binding, by the spell's name.
    binding: dict[str, Count] = {}  # The same, during the hour.

    def unbind(self, name: str) -> None:
        """Free a binding. The maximum comes back, and the mana does not."""
        self.spent += self.bound.pop(name, 0)


class Book(Spellbook):
    def __init__(self, body: Body, casting: Casting, catalog: Catalog, state: State) -> None:
        super().__init__(body, casting, catalog)
        self.state = state

    def forget(self, key: str) -> None:
        name = self.casting.known[key]
        super().forget(key)
        self.state.unbind(name)
        self.state.binding.pop(name, None)

    def mark(self, spell: Spell) -> str:
        return "bound" if spell.name in self.state.bound else ""


class Bindings(Resource):
    key = "binding"

    def __init__(self, mana: System[State], pool: Pool) -> None:
        self.mana, self.state, self.pool = mana, mana.state, pool

    def parts(self) -> list[str]:
        return sorted({*self.state.bound, *(spell.name for spell in self.mana.book.repertoire())})

    def change(self, by: int, part: str = "") -> None:
        if by < 0:
            self.state.unbind(part)
        elif part not in self.state.bound and (spell := self.mana.catalog.get(part)):
            cost = to_bind(self.mana.house, spell)
            if cost > self.pool.maximum:
                raise Refusal(f"{part} binds {cost:,} mana, more than the maximum. Free some with `/mana release`.")
            self.state.bound[part] = cost
            self.pool.change(cost)

    def gauge(self, part: str = "") -> Gauge:
        """Return the pool's gauge, since what a binding changes is the pool's maximum."""
        return self.mana.ledger().gauge(Pool.key)
