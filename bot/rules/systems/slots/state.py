"""What a casting on Slots stores."""

from typing import Annotated, Literal

from msgspec import Meta, field

from bot.rules.core import limits
from bot.rules.model.stored import Count, Stored
from bot.rules.resources.slots import Offsets

# Each spell's name, and how many of it. Which slots they take is worked out afresh, so any change of rules holds.
DayList = Annotated[tuple[tuple[str, Annotated[int, Meta(ge=1, le=10**9)]], ...], Meta(max_length=limits.PREPARED.most)]


def _less(counts: dict[str, int], earlier: dict[str, int]) -> dict[str, int]:
    return {part: count - earlier.get(part, 0) for part, count in counts.items() if count > earlier.get(part, 0)}


class Spent(Stored):
    """Since the last night's sleep."""

    casts: Count = 0  # A refund does not take one back.
    slots: dict[str, Count] = {}  # By spell level.
    extra: dict[str, Count] = {}  # Those of `slots` that were a school's or a domain's, where nothing is prepared.
    spells: dict[str, Count] = {}  # Prepared copies, by name.

    def since(self, earlier: "Spent") -> "Spent":
        """Return what has been spent since the `earlier` count."""
        return Spent(
            max(0, self.casts - earlier.casts),
            _less(self.slots, earlier.slots),
            _less(self.extra, earlier.extra),
            _less(self.spells, earlier.spells),
        )


class State(Stored):
    edition: Literal["", "adnd", "srd35", "classic"] = ""  # The list that they took the system up with.
    domains: Annotated[tuple[str, ...], Meta(max_length=2)] = ()
    barred: Annotated[tuple[str, ...], Meta(max_length=2)] = ()  # The schools that a 3.5 specialist chose to give up.
    slot_offsets: Offsets = {}
    today: DayList = ()
    tomorrow: DayList = ()  # If it is to differ.
    spent: Spent = field(default_factory=Spent)
    at_bedtime: Spent | None = None  # What was spent when a sleep began that is not yet a whole night.
