"""The shape of the article's tables, and what a weaver's casting stores."""

from msgspec import Struct

from bot.rules.core import clock
from bot.rules.model.stored import Count
from bot.rules.resources.pool import PoolState
from bot.rules.resources.scholar import Mind
from bot.rules.resources.slots import Offsets


class Judged(Struct):
    title: str
    value: int
    low: int
    high: int


class Tables(Struct):
    bands: tuple[int, ...]
    intelligence: list[Mind]
    wisdom: list[int]
    injury: list[int]
    recovery: dict[str, list[int]]
    modifiers: dict[str, int]
    most: dict[str, int]
    rulings: dict[str, Judged]


class State(PoolState):
    used: dict[str, Count] = {}  # Slots, by spell level.
    slot_offsets: Offsets = {}
    unmemorized: list[str] = []
    blocked: list[str] = []  # Would not stay in mind; they can try again after sleep.
    slept_at: Count = 0
    last_spell: str = ""

    def sleepless_days(self, now: int) -> int:
        return max(0, now - self.slept_at) // clock.DAY
