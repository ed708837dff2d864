"""The shape of the article's tables, and the pool that they give."""

from bisect import bisect_right
from functools import cache

from msgspec import Struct

from bot.rules.core.data import at
from bot.rules.resources.scholar import Mind

FIRST_BONUS_INT = 15


class Calling(Struct):
    circles: list[int]
    gain: list[int]
    saves: list[int]
    fatigue: dict[str, tuple[int, int, int]]
    levels_a_biomana_round: int

    def circle(self, level: int) -> int:
        """Return the highest circle that is open at a level."""
        return bisect_right(self.circles, level)


class Tables(Struct, eq=False):
    intelligence: list[Mind]
    bonus: list[int]
    shock: list[int]
    languages: list[int]
    immunity: list[int]
    hit_points: list[int]
    waking: list[str]
    priest_circles: int
    priest_learning: int
    opposition_learning: int
    classes: dict[str, Calling]


@cache
def pool_for(tables: Tables, caster_class: str, level: int, intelligence: int) -> int:
    """Return the article's pool.

    The INT bonus comes 2 with each circle for a wizard, and 1 a level from the third for a bard.
    """
    calling = tables.classes[caster_class]
    points = sum(calling.gain[calling.circle(each) - 1] for each in range(calling.circles[0], level + 1))
    bonus_so_far = max(0, level - 2) if caster_class == "bard" else 2 * calling.circle(level)
    return points + min(bonus_so_far, at(tables.bonus, intelligence - FIRST_BONUS_INT))
