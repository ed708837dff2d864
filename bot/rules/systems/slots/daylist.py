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


class _Packing:
    """Copies of spells, as they are put into slots."""

    def __init__(self, wanted: DayList, room: Mapping[Place, int]) -> None:
        self.empty, self.left_out = dict(room), dict(wanted)
        self.placed: dict[str, dict[Place, int]] = {}
        self.fits: dict[str, list[Place]] = {}  # The slots that each spell may take, the best first.

    def _move(self, name: str, place: Place, count: int) -> None:
        placed = self.placed.setdefault(name, {})
        placed[place] = placed.get(place, 0) + count
        self.empty[place] -= count
        self.left_out[name] -= count

    def put(self, name: str) -> None:
        """Put as many copies of a spell as there is room for into the slots that it fits."""
        for place in self.fits[name]:
            if count := min(self.left_out[name], self.empty[place]):
                self._move(name, place, count)

    def squeeze_in(self, name: str, tried: set[Place]) -> bool:
        """Place one more copy, moving other spells along if that makes room. Return whether it found a slot."""
        places = [place for place in self.fits[name] if place not in tried]
        tried.update(places)
        for place in sorted(places, key=lambda place: not self.empty[place]):
            if self.empty[place] or self._vacate(place, tried):
                self._move(name, place, 1)
                return True
        return False

    def _vacate(self, place: Place, tried: set[Place]) -> bool:
        for other in [other for other, placed in self.placed.items() if placed.get(place)]:
            if self.squeeze_in(other, tried):
                self._move(other, place, -1)
                return True
        return False

    def overflow(self) -> None:
        """Put what is left out into higher slots of the kinds that it fits."""
        for name, own in self.fits.items():
            higher = (place for place in self.empty if any(place.extra == low.extra and place > low for low in own))
            self.fits[name] = list(dict.fromkeys([*own, *sorted(higher)]))
        for name in self.fits:
            self.put(name)
            while self.left_out[name] and self.squeeze_in(name, set()):
                pass


def fit(
    wanted: DayList, book: Book, room: Mapping[Place, int], cast: Mapping[str, int], only: int | None = None
) -> Fitted:
    """Put a day's list into slots. `cast` counts the copies of each spell that are gone.

    A spell takes a higher slot only where its list allows that, and its own level is full. A cast needs `only` the
    slots of one level, unless a domain or a higher slot can put a spell on another.
    """
    packing, spells, upward = _Packing(wanted, room), {}, book.calling.upward
    for name, _ in wanted:
        spell = book.catalog.get(name)
        if spell and (only is None or upward or book.domains or book.level_of(spell) == only):
            spells[name], packing.fits[name] = spell, [place for place in book.places(spell) if place in room]
    waiting = [name for name in spells if len(packing.fits[name]) > 1]
    for name in spells:
        if name not in waiting:
            packing.put(name)
    while waiting:  # The spell with the least room to spare goes next, so that it loses no slot that it needs.
        spare = [sum([packing.empty[each] for each in packing.fits[name]]) - packing.left_out[name] for name in waiting]
        packing.put(waiting.pop(spare.index(min(spare))))
    if upward and any(packing.left_out.values()):
        packing.overflow()
    held = []
    for name, placed in packing.placed.items():
        gone = cast.get(name, 0)
        for place, count in placed.items():
            if count:
                held.append(PreparedSpell(name, spells[name], place, count, max(0, count - gone)))
                gone = max(0, gone - count)
    return Fitted(held, {name: count for name, count in packing.left_out.items() if count}, packing.empty)


def written(wanted: Iterable[tuple[str, int]]) -> str:
    """Return a day's list as `/slots prepare` reads it."""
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
