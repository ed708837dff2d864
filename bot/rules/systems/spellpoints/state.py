"""What a Spellpoints casting stores, and what each part of the system starts from. Times are the caster's own."""

from bot.rules.core import clock
from bot.rules.model.stored import Count, Stored
from bot.rules.resources.pool import PoolState
from bot.rules.systems.base import System
from bot.rules.systems.spellpoints.tables import Tables

SHOCK_PENALTY = 4  # To a wizard's AC, saves and movement, after Biomana.


class Overload(Stored):
    """What Biomana left behind."""

    wakes: Count = 0
    mends: Count = 0  # Until then, rest does nothing.
    rested: Count = 0
    dead: bool = False

    def days_rested(self) -> int:
        return self.rested // clock.DAY


class Collapse(Stored):
    """What was rolled for a Biomana spell, which falls on the caster when the spell ends."""

    hours: Count | None  # Of coma. None is death.
    latest: Count  # When it falls, unless the spell ends sooner.
    entry: Count = 0  # The cast.


class State(PoolState):
    casts: dict[str, Count] = {}  # Since the last full rest, by the spell's name.
    exhausted: bool = False
    studied_at: Count = 0
    left_behind: list[str] = []  # Known, and not in the travelling book.
    cogitation_day: Count | None = None  # The next one, or an unfinished one, while that rule is on.
    withheld: Count = 0  # Unspent points that a Cogitation Day keeps out of reach.
    trance: tuple[bool, Count] | None = None  # The latest Cogitation check, and when it was made.
    cantrip_until: Count = 0  # Formats 1 and 2 stored it. The running Cantrip now keeps the time.
    overload: Overload | None = None
    collapse: Collapse | None = None


class Subsystem:
    def __init__(self, caster: System[State]) -> None:
        self.caster, self.state, self.sheet, self.house = caster, caster.state, caster.sheet, caster.house
        self.tables = caster.house.figures("spellpoints", Tables)
        self.calling = self.tables.classes[caster.casting.caster_class]
        self.bard = caster.casting.caster_class == "bard"
