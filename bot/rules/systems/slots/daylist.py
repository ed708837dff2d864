"""Fitting a day's list into the caster's slots, and counting its spells off."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from bot.rules.model.gauge import Gauge
from bot.rules.model.spells import Spell
from bot.rules.resources.ledger import Resource
from bot.rules.systems.slots.book import Book, Place
from bot.rules.systems.slots.state import DayList


class PreparedSpell(Struct):
    """The copies of a spell in one kind of slot."""

    name: str  # As the list has it.
    spell: Spell
    place: Place
    count: int
    left: int


class Fitted(Struct):
    held: list[PreparedSpell]
    left_out: dict[str, int]
    empty: dict[Place, int]


def fit(
    wanted: DayList, book: Book, room: Mapping[Place, int], cast: Mapping[str, int], only: int | None = None
) -> Fitted:
    """The spell with the least choice of slots goes next, so none takes a slot that another cannot do without.

    A cast needs `only` the slots of one level. Where a domain gives a spell two levels, all of them matter.
    """
    empty, left_out = dict(room), dict(wanted)
    held: list[PreparedSpell] = []

    def put(name: str, spell: Spell, places: list[Place]) -> None:
        gone = cast.get(name, 0)
        for place in places:
            if count := min(left_out[name], empty[place]):
                held.append(PreparedSpell(name, spell, place, count, max(0, count - gone)))
                gone = max(0, gone - count)
                empty[place] -= count
                left_out[name] -= count

    waiting = []
    for name, _ in wanted:
        spell = book.catalog.get(name)
        if spell and (only is None or book.domains or book.level_of(spell) == only):
            places = [place for place in book.places(spell) if place in room]
            if len(places) > 1:
                waiting.append((name, spell, places))
            else:
                put(name, spell, places)
    while waiting:
        spare = [sum([empty[place] for place in places]) - left_out[name] for name, _, places in waiting]
        put(*waiting.pop(spare.index(min(spare))))
    return Fitted(held, {name: count for name, count in left_out.items() if count}, empty)


def written(wanted: Iterable[tuple[str, int]]) -> str:
    """As `/slots prepare` reads it."""
    return ", ".join(name if count == 1 else f"{name} x{count}" for name, count in wanted)


class Uses(Resource):
    """So many of each part a day. A plan spends one beside its slot, so a DM is not offered it alone."""

    def __init__(self, key: str, spent: dict[str, int], most: Mapping[str, int], label: str) -> None:
        self.key, self.spent, self.most, self.label = key, spent, most, label

    def parts(self) -> list[str]:
        return []

    def left(self, part: str) -> int:
        return max(0, self.most.get(part, 0) - self.spent.get(part, 0))

    def change(self, by: int, part: str = "") -> None:
        if spent := max(0, min(self.most.get(part, 0), self.spent.pop(part, 0) - by)):
            self.spent[part] = spent

    def gauge(self, part: str = "") -> Gauge:
        return Gauge("share", self.label.format(part), self.left(part), self.most.get(part, 0))
