"""A caster's sheet. Maximums are never stored: it holds what is spent or lost."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from bot.rules.core import limits

Count = Annotated[int, Meta(ge=0, le=2**62)]
Signed = Annotated[int, Meta(ge=-(2**62), le=2**62)]
Points = Annotated[int, Meta(ge=0, le=limits.POINTS.most)]
Id = Annotated[int, Meta(ge=0, le=2**63 - 1)]

SCORES = ("str", "dex", "con", "int", "wis", "cha")
ENCUMBRANCE = ("none", "light", "heavy", "severe", "overloaded")


class Stored(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Defaults are left out on disk, so changing a default or a field's name is a change of format."""


class Timer(Stored):
    kind: str
    length: Annotated[int, Meta(ge=1, le=limits.DAYS.most * 24 * 60)]
    done: Count = 0
    entry: Count = 0  # The entry that started it, which its button names.
    started: Count = 0  # On the wall clock, for `timers: real`.


class Sheet(Stored):
    id: Annotated[int, Meta(ge=1, le=2**31)]  # The number of the entry that made it.
    name: str
    system: str
    caster_class: str
    level: Annotated[int, Meta(ge=1, le=limits.MAX_LEVEL)]
    owner: Id = 0
    scores: dict[str, Annotated[int, Meta(ge=1, le=limits.MAX_SCORE)]] = {}
    max_hp: Points = 0  # 0: not tracked.
    wounds: Points = 0
    school: str = ""
    armor: str = ""
    armor_plus: Annotated[int, Meta(ge=-9, le=9)] = 0
    shield: bool = False
    encumbrance: Annotated[int, Meta(ge=0, le=4)] = 0
    book: bool = True
    known: Annotated[dict[str, str], Meta(max_length=limits.KNOWN.most)] = {}
    npc: bool = False
    revealed: bool = False  # An NPC has cast in public.
    veiled: bool = False  # They have spent in secret since their last full rest.
    retired: bool = False
    elapsed: Count = 0  # Their own game time, in minutes.
    timer: Timer | None = None
    broken_sleep: tuple[Count, Count] | None = None  # Its length, and when it ended.
    magic: dict[str, Any] = {}

    @property
    def hp(self) -> int:
        return self.max_hp - self.wounds

    def set_hp(self, hp: int) -> None:
        self.wounds = self.max_hp - max(0, min(self.max_hp, hp))

    def health(self) -> str:
        return f"{self.hp}/{self.max_hp} HP" if self.max_hp else "HP not tracked"
