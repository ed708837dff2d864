"""Spell slots, by spell level."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from bot.rules.core import limits
from bot.rules.model.gauge import Gauge
from bot.rules.resources.ledger import Resource

_NAMES = ("cantrips", "1st", "2nd", "3rd", *(f"{level}th" for level in range(4, limits.MAX_SPELL_LEVEL + 1)))

Offsets = dict[str, Annotated[int, Meta(ge=-limits.POINTS.most, le=limits.POINTS.most)]]  # The DM's, by spell level.


class Slots(Resource):
    key = "slot"

    def __init__(self, used: dict[str, int], earned: Mapping[int, int], offsets: Offsets | None = None) -> None:
        """View the slots. `earned` has those that the rules give of each open spell level, lowest first."""
        self.used, self.most, self.offsets = used, earned, {} if offsets is None else offsets
        if offsets:
            self.most = {level: max(0, count + offsets.get(str(level), 0)) for level, count in earned.items()}

    def resources(self) -> list[Resource]:
        return [self, MostSlots(self)]

    def free(self, level: int) -> int:
        return max(0, self.most.get(level, 0) - self.used.get(str(level), 0))

    def lowest_free(self, level: int) -> int | None:
        """Return the lowest level with a free slot, from this level up, if there is one."""
        return next((each for each in self.most if each >= level and self.free(each)), None)

    def parts(self) -> list[str]:
        return list(map(str, self.most))

    def change(self, by: int, part: str = "") -> None:
        most = self.most.get(int(part), 0)
        self.used[part] = max(0, min(most, min(most, self.used.get(part, 0)) - by))

    def gauge(self, part: str = "") -> Gauge:
        return Gauge("slots", part, self.free(int(part)), self.most.get(int(part), 0))

    def __str__(self) -> str:
        """Return what is left of each level: `Slots: 1st 4/4 · 2nd 1/2`."""
        levels = [f"{_NAMES[level]} {self.free(level)}/{most}" for level, most in self.most.items()]
        return f"Slots: {' · '.join(levels) or 'none'}"


class MostSlots(Resource):
    key = "maximum of slot"

    def __init__(self, slots: Slots) -> None:
        self.slots = slots

    def parts(self) -> list[str]:
        return self.slots.parts()

    def change(self, by: int, part: str = "") -> None:
        slots, level = self.slots, int(part)
        by = max(by, -slots.most[level])
        slots.most = {**slots.most, level: slots.most[level] + by}
        if offset := slots.offsets.pop(part, 0) + by:
            limits.POINTS.check(abs(offset))
            slots.offsets[part] = offset

    def gauge(self, part: str = "") -> Gauge:
        return self.slots.gauge(part)
