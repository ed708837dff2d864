"""Wands, scrolls and the like, and their charges."""

from bot.rules.core import text
from bot.rules.core.errors import Refusal
from bot.rules.model.gauge import Gauge
from bot.rules.model.item import Item
from bot.rules.model.spells import Spell
from bot.rules.resources.ledger import Resource


def cost_in(item: Item, spell: Spell) -> int:
    """In charges; 0 if the item does not hold the spell."""
    keys = spell.key, *map(text.key, spell.aliases)
    return next((cost for name, cost in item.spells.items() if text.key(name) in keys), 0)


def charges(item: Item) -> Gauge:
    return Gauge("share", "charges", item.left, item.charges)


class Items(Resource):
    key = "charges"

    def __init__(self, held: dict[str, Item]) -> None:
        self.held = held

    def parts(self) -> list[str]:
        return [item.name for item in self.held.values()]

    def holding(self, spell: Spell) -> list[Item]:
        return [item for item in self.held.values() if cost_in(item, spell)]

    def change(self, by: int, part: str = "") -> None:
        """An item of one charge is gone once it is used."""
        item = self.held.get(text.key(part))
        if item is None:
            raise Refusal(f"{part} is gone. `/items add` makes another.")
        item.spent = item.charges - max(0, min(item.charges, item.left + by))
        if item.charges == item.spent == 1 and not item.daily:
            del self.held[text.key(part)]

    def gauge(self, part: str = "") -> Gauge:
        item = self.held.get(text.key(part))
        return charges(item) if item else Gauge("state", "it is used up", 0)

    def recharge(self) -> None:
        """After a night's sleep."""
        for item in self.held.values():
            if item.daily:
                item.spent = 0
