"""A character's items, and their charges."""

from copy import deepcopy
from itertools import count

from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model.gauge import Gauge
from bot.rules.model.item import Item
from bot.rules.model.spells import Spell
from bot.rules.resources.ledger import Resource


def name_in(item: Item, spell: Spell) -> str:
    """Return the name under which the item holds the spell, or nothing."""
    keys = spell.key, *map(text.key, spell.aliases)
    return next((name for name in item.spells if text.key(name) in keys), "")


def charges(item: Item) -> Gauge:
    """Return what the item has left: `3/5 charges`, `2/3 uses` of a scroll, or `4 left` of a stack."""
    if item.stacks:
        return Gauge("amount", "left", item.left)
    return Gauge("share", "uses" if item.apart else "charges", item.left, item.most)


def _part(item: Item, use: str) -> str:
    return f"{item.name}: {use}" if item.apart else item.name


def address(item: Item, use: str) -> str:
    """Return the ledger's address for the charges that this use spends."""
    return f"{Items.key} {_part(item, use)}"


class Items(Resource):
    key = "charges"

    def __init__(self, held: dict[str, Item]) -> None:
        self.held = held

    def names(self) -> list[str]:
        return [item.name for item in self.held.values()]

    def parts(self) -> list[str]:
        return list(dict.fromkeys(_part(item, use) for item in self.held.values() for use in item.uses))

    def holding(self, spell: Spell) -> list[Item]:
        return [item for item in self.held.values() if name_in(item, spell)]

    def change(self, by: int, part: str = "") -> None:
        """Add or take charges. A scroll or potion is gone once it is used up."""
        name, _, use = part.partition(": ")
        item = self.held.get(text.key(name))
        if item is None or (item.apart and use not in item.uses):
            raise Refusal(f"{name} is gone or has changed. Use `/items add` or `/items edit`.")
        left = max(0, min(limits.POINTS.most if item.stacks else item.most_for(use), item.left_for(use) + by))
        if item.apart:
            item.used = {each: spent for each, spent in (item.used | {use: item.most_for(use) - left}).items() if spent}
        elif item.stacks:
            item.set_stack(left)
        else:
            item.spent = item.charges - left
        if item.is_consumable and not item.left:
            del self.held[text.key(name)]

    def gauge(self, part: str = "") -> Gauge:
        item = self.held.get(text.key(part.partition(": ")[0]))
        return charges(item) if item else Gauge("state", "The item is used up.", 0)

    def add(self, item: Item) -> Item:
        """Put the item among the others, and return it as it is held.

        It joins a stack of the same thing. Any other of the same name is numbered.
        """
        stem, number = item.name, count(2)
        while same := self.held.get(text.key(item.name)):
            if same.stacks and same.is_like(item):
                total = same.left + item.left
                limits.POINTS.check(total)
                same.set_stack(total)
                return same
            rename(item, f"{stem} {next(number)}")
        self.held[text.key(item.name)] = item
        limits.ITEMS.check(len(self.held))
        return item

    def restock(self, was: Item) -> Item:
        """Return the item that is held, or else put back an empty one like it, ready for a refund."""
        same = self.held.get(text.key(was.name))
        if same and same.is_like(was):
            return same
        empty = deepcopy(was)
        empty.count, empty.spent, empty.used = (1, 0, dict(was.uses)) if was.apart else (1, 1, {})
        return self.add(empty)

    def recharge(self) -> None:
        """Refill the daily items, after a night's sleep."""
        for item in self.held.values():
            if item.daily:
                item.spent, item.used = 0, {}


def rename(item: Item, name: str) -> None:
    """Give the item a new name, which its own effect's count follows."""
    if item.has_power:
        item.used = {name if use == item.name else use: spent for use, spent in item.used.items()}
    item.name = name


def is_sound(item: Item) -> bool:
    """Return whether the item's fields agree with one another, as they must in a file to restore."""
    return (
        bool(text.key(item.name))
        and ":" not in item.name
        and max(len(item.effect), len(item.lasts)) <= limits.LINE.most
        and (item.count == 1 or item.stacks)
        and (item.apart or not item.used)
        and all(spent <= item.uses.get(use, 0) for use, spent in item.used.items())
    )
