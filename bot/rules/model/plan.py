"""A cast from request to plan. `/cast`, `/odds` and autocomplete all read the one plan."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.rules.core import limits, tables
from bot.rules.model.sheet import Signed, Stored

Tone = Literal["plain", "great", "good", "mixed", "bad", "dire"]
Origin = Literal["rule", "player", "dm", "hidden", "amended"]


class Outcome(Struct, frozen=True):
    tone: Tone
    works: bool = False  # Effect dice are rolled.
    table: str = ""
    advice: str = ""


class Say(Struct, array_like=True):
    """The DM's say over a modifier: the player's words, and the range of a ruling."""

    words: str
    low: Signed
    high: Signed
    ruled: bool = False


class Mod(Struct, array_like=True, omit_defaults=True):
    label: str
    value: Signed
    origin: Origin = "rule"
    say: Say | None = None


class Band(Struct, array_like=True, omit_defaults=True):
    outcome: str
    low: Signed = -tables.OPEN


def band_of(bands: Sequence[Band], total: int) -> int:
    index = len(bands) - 1
    while index and total < bands[index].low:
        index -= 1
    return index


def band_range(bands: Sequence[Band], index: int) -> str:
    low = bands[index].low
    if index + 1 == len(bands):
        return f"{low}+" if index else "any"
    above = bands[index + 1].low
    return tables.show_range(low, above - 1) if index else f"<{above}"


class Check(Stored):
    """Dice plus modifiers, read on rising bands. Rolling `under`, the total is the modifiers less the dice."""

    dice: Annotated[int, Meta(ge=0, le=limits.DICE.most)]
    sides: int
    mods: list[Mod]
    bands: list[Band] = []  # Left out where they are the system's own, which would be a tenth of the log.
    under: bool = False

    def dice_name(self) -> str:
        return f"d{self.sides}" if self.dice == 1 else f"{self.dice}d{self.sides}"

    def modifier(self) -> int:
        return sum([mod.value for mod in self.mods])

    def total(self, rolled: int, modifier: int) -> int:
        return modifier - rolled if self.under else modifier + rolled


class Plan(Stored):
    system: str
    spell: str
    cost: str = ""  # The working: `6 + 2 extra`.
    spend: dict[str, int] = {}  # What is paid, and what a refund gives back, under `/dm adjust`'s names.
    check: Check | None = None
    outcome: str = ""  # When there is no check.
    seems: str = ""  # What a player expects, where `outcome` is a secret until the cast.
    effects: tuple[tuple[str, str], ...] = ()
    notes: list[str] = []
    report: str = ""  # Something for the DM's inbox that has no number to rule on.
    warning: str = ""  # Must be confirmed first.
    disguise: tuple[str, str] | None = None  # The spell that others see, and what they are told.
