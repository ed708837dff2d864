"""An item that a character holds, as it is stored."""

from typing import Annotated

from msgspec import Meta, structs

from bot.rules.core import limits
from bot.rules.model.stored import Charges, Points, Stored


class Item(Stored):
    """A wand, scroll, potion or power. Each of its `uses` is a spell that it holds, or its own effect.

    The uses share its charges, unless they are counted `apart`, as a scroll's spells are.
    """

    name: str
    spells: Annotated[dict[str, Charges], Meta(max_length=limits.ITEM_SPELLS.most)]  # Each one's cost, or its copies.
    level: Annotated[int, Meta(ge=0, le=limits.MAX_LEVEL)]  # At 0, its own effect goes by its holder's level.
    charges: Charges = 1
    spent: Points = 0
    daily: bool = False
    effect: str = ""  # With formulas in braces, as `lasts` has.
    lasts: str = ""
    count: Charges = 1  # The size of a stack of one-use items.
    apart: bool = False  # `spells` gives the copies of each, and `used` stands in for `spent`.
    used: dict[str, Charges] = {}

    @property
    def has_power(self) -> bool:
        """Whether it does something of its own. That use goes by the item's name."""
        return bool(self.effect or self.lasts or not self.spells)

    @property
    def uses(self) -> dict[str, int]:
        return {self.name: 1, **self.spells} if self.has_power else self.spells

    @property
    def is_consumable(self) -> bool:
        """Whether it is gone once it is used up."""
        return not self.daily and (self.apart or self.charges == 1)

    @property
    def stacks(self) -> bool:
        return self.is_consumable and not self.apart

    def set_stack(self, left: int) -> None:
        """Make a stack hold this many. An empty one is kept as one that is spent."""
        self.count, self.spent = max(1, left), int(not left)

    def cost(self, use: str) -> int:
        return 1 if self.apart else self.uses[use]

    @property
    def most(self) -> int:
        return sum(self.uses.values()) if self.apart else self.charges * self.count

    @property
    def left(self) -> int:
        return max(0, self.most - (sum(self.used.values()) if self.apart else self.spent))

    def most_for(self, use: str) -> int:
        return self.uses[use] if self.apart else self.most

    def left_for(self, use: str) -> int:
        return max(0, self.uses[use] - self.used.get(use, 0)) if self.apart else self.left

    def is_like(self, other: "Item") -> bool:
        """Return whether the two would do the same when full, whatever they are called."""
        return structs.replace(self, name=other.name, spent=other.spent, count=other.count, used=other.used) == other
