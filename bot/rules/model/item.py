"""An item that a character holds, as it is stored."""

from typing import Annotated

from msgspec import Meta

from bot.rules.core import limits
from bot.rules.model.stored import Charges, ClassLevel, Points, Stored


class Item(Stored):
    name: str
    spells: Annotated[dict[str, Charges], Meta(min_length=1, max_length=limits.ITEM_SPELLS.most)]  # Each one's cost.
    level: ClassLevel
    charges: Charges = 1
    spent: Points = 0
    daily: bool = False

    @property
    def left(self) -> int:
        return max(0, self.charges - self.spent)
