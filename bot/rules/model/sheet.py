"""A character's sheet: one body, and any number of castings. It holds what is spent or lost, never a maximum."""

from types import MappingProxyType
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, json, structs

from bot.rules.core import limits
from bot.rules.model.item import Item
from bot.rules.model.stored import ClassLevel, Count, Id, Points, Stored

Rest = Literal["sleep", "rest", "study", "meditate", "cogitate"]  # It serves every casting that has a use for it.
WorkKind = Literal["bind", "prepare", "daily", "refresh", "cogitation"]  # One casting's own.
TimerKind = Rest | WorkKind

SheetPart = Literal["body", "magic", "items"]  # Of a sheet, as far as secrets go. `body` is rolls, scores and HP.
Score = Annotated[int, Meta(ge=1, le=limits.MAX_SCORE)]

SCORES = ("str", "dex", "con", "int", "wis", "cha")
ENCUMBRANCE = ("none", "light", "heavy", "severe", "overloaded")
CLOCK = "elapsed"  # The field of a sheet that a round changes.
FIRST = "1"  # The key of a character's first casting.


class Timer(Stored):
    """A rest or a piece of work that the character has begun."""

    kind: TimerKind
    length: Annotated[int, Meta(ge=1, le=limits.DAYS.most * 24 * 60)]
    casting: str = ""  # Whose work it is. A rest is nobody's.
    done: Count = 0
    entry: Count = 0  # The entry that started it, which its button names.
    started: Count = 0  # On the wall clock, for `timers: real`.
    reserves: list[str] = []  # Modifiers for the next cast, used up once `bears_fruit` minutes are done.
    bears_fruit: Count = 0


class Night(Stored):
    """Their sleep since their last cast, and since a DM last passed time for them. The DM's rest goes on from it."""

    slept: Count = 0
    paid: list[Count] = []  # The length of each sleep that has been paid for.


class Casting(Stored):
    """One class's magic."""

    system: str
    caster_class: str
    level: ClassLevel
    school: str = ""
    known: Annotated[dict[str, str], Meta(max_length=limits.KNOWN.most)] = {}  # Spells' names, by key.
    failed: dict[str, int] = {}  # Spells that they could not learn, and their level at the time.
    states: dict[str, Any] = {}  # Of every system that it has been on, so that changing back rerolls nothing.
    closed: Annotated[dict[str, str], Meta(max_length=limits.KNOWN.most)] = {}  # Spells denied to a priest, by key.
    earlier: dict[str, str] = {}  # The system that it was on as each earlier class.


class Sheet(Stored):
    """A character, as they are stored."""

    id: Annotated[int, Meta(ge=1, le=2**31)]  # The number of the entry that made it.
    name: str
    owner: Id = 0
    scores: dict[str, Score] = {}
    max_hp: Points = 0  # 0: not tracked.
    wounds: Count = 0
    armor: str = ""
    armor_plus: Annotated[int, Meta(ge=-9, le=9)] = 0
    shield: bool = False
    encumbrance: Annotated[int, Meta(ge=0, le=4)] = 0
    book: bool = True
    npc: bool = False
    revealed: bool = False  # Players have met the NPC.
    met_since: Count = 0  # The entry that last renamed an NPC. Players cannot link them to an earlier one.
    veiled: tuple[SheetPart, ...] = ()  # What would give a secret cast away.
    retired: bool = False
    elapsed: Count = 0  # Their own game time, in minutes.
    timer: Timer | None = None
    broken_sleep: tuple[Count, Count] | None = None  # Its length, and when it ended.
    night: Night | None = None
    other_class: str = ""  # One that casts no spells.
    other_level: Annotated[int, Meta(ge=0, le=limits.MAX_LEVEL)] = 0
    castings: dict[str, Casting] = {}  # By number. In a list, undo would have to keep each one whole.
    former: dict[str, Casting] = {}  # By class, so that taking one up again refills and rerolls nothing.
    items: Annotated[dict[str, Item], Meta(max_length=limits.ITEMS.most)] = {}  # By the key of each one's name.
    trained: bool = False  # They have the Meditation or Cogitation proficiency.
    sacrificed: dict[str, tuple[Score, Count]] = {}  # By score: the points to come back, and when the wait began.
    mending: Annotated[int, Meta(ge=0, lt=24 * 60)] = 0  # Minutes toward their next day of the `healing` rule.

    @property
    def is_met(self) -> bool:
        """Whether players know of them."""
        return self.revealed or not self.npc

    @property
    def classes(self) -> list[str]:
        """The names of their classes, with the one without magic first."""
        return [*filter(None, [self.other_class]), *(self.castings[key].caster_class for key in sorted(self.castings))]

    @property
    def level(self) -> int:
        """Their highest level in any class."""
        return max([self.other_level, *(casting.level for casting in self.castings.values())])

    def is_known_in(self, entry: int) -> bool:
        """Return whether players may link the character to that entry."""
        return self.is_met and entry >= self.met_since

    def scratch(self) -> Self:
        """Return a copy to try things on. It shares the spells known, which may be thousands, as read-only."""
        light = {key: structs.replace(casting, known={}) for key, casting in self.castings.items()}
        copy = json.decode(json.encode(structs.replace(self, castings=light, former={})), type=type(self))
        for key, casting in copy.castings.items():
            casting.known = MappingProxyType(self.castings[key].known)  # type: ignore[assignment]
        return copy
