"""A spell that is running on one character, as it is stored.

It keeps when it began on its holder's clock: passing time writes nothing to it, and an undo gives the time back.
"""

import re
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.core import clock, text
from bot.rules.core.errors import Refusal
from bot.rules.model.audience import ALL, DMS, INNER, Audience
from bot.rules.model.plan import Strength
from bot.rules.model.sheet import Sheet
from bot.rules.model.stored import Count, Signed, Stored

TEMPORARY_HP = "Temporary hit points"  # The name of those that come from no spell.


class RunningRow(Struct, frozen=True, array_like=True, gc=False):
    """A spell on one character. Every field is written, so that an undo's patch fits whatever has happened since."""

    name: str
    by: Count  # Its caster, or the character whose player added it. 0 if a DM did.
    began: Signed
    seconds: Annotated[int, Meta(ge=1, le=2**62)] | None  # None until it is ended.
    to: Audience = ALL  # OWNER is the player of `by`.
    aim: Count = 0  # A checksum of a target that is no character. The words stay in the log, where they can be erased.
    in_rounds: bool = False
    dormant: bool = False  # Its cast does not work as things stand, but a ruling could change that.
    added: bool = False  # By hand.
    from_npc: bool = False
    on_npc: bool = False  # Which kind of clock `began` was read from.
    level: Count = 0  # Its caster level, if it has one.
    count: Count = 0  # What it began with: attacks, images or points. 0 if it counts nothing.
    used: Count = 0
    temporary: bool = False  # Its count is of temporary hit points.
    outlasts: bool = False  # It runs on when its count is used up.
    each: str = ""  # The dice of damage that it rolls each round.
    strength: Strength = ""  # That of its cast, when its time and count were worked out.
    untargeted: bool = False  # It was cast on no character, and its caster only keeps it.
    awaited: bool = False  # Its caster's system waits for it to end.

    @property
    def count_left(self) -> int:
        return max(0, self.count - self.used)

    def subject(self) -> tuple[str, int]:
        """Return what two casts of one spell at one target have in common."""
        return text.key(self.name), self.aim

    def is_the_dms(self) -> bool:
        """Return whether only a DM can end it."""
        return self.from_npc or self.to == DMS

    def replaces(self, older: "RunningRow") -> bool:
        """Return whether it may take the place of an older row on the same character.

        Whoever could see the older one must see why it went, and no player ends what is the DM's.
        """
        in_sight = self.to == ALL or older.to == DMS or (self.to, self.by) == (older.to, older.by)
        may = self.is_the_dms() or not self.by or not older.is_the_dms()
        return in_sight and may and not self.dormant and self.subject() == older.subject()


class Apart(Stored):
    """The time that DMs have passed for one character and not for everyone, in seconds."""

    spare: Annotated[int, Meta(ge=0, lt=clock.MINUTE_SECONDS)] = 0  # What has not yet made a minute on their sheet.
    ahead: Count = 0  # Of whoever in the party has had least.


def key(entry: int, holder: int) -> str:
    return f"{entry}:{holder}"


@lru_cache(maxsize=4096)
def read_key(key: str) -> tuple[int, int]:
    """Return the entry that started the spell, and its holder."""
    entry, _, holder = key.partition(":")
    return int(entry), int(holder)


def seconds_on_clock(elapsed: int, passed: int, *, npc: bool) -> int:
    """Return a character's time in seconds, from their sheet's minutes and the seconds that DMs have passed for all.

    The whole minutes of `passed` are on a player's sheet already, and not on an NPC's.
    """
    return clock.MINUTE_SECONDS * elapsed + (passed if npc else passed % clock.MINUTE_SECONDS)


class RunningSpell(Struct, gc=False):
    """A row with all that it takes to judge it and to word it."""

    entry: int
    row: RunningRow
    holder: Sheet
    caster: Sheet | None
    left: int | None  # Seconds.

    @property
    def key(self) -> str:
        return key(self.entry, self.holder.id)

    @property
    def is_over(self) -> bool:
        """Whether its time or its count has run out."""
        row = self.row
        return (self.left is not None and self.left <= 0) or (0 < row.count <= row.used and not row.outlasts)

    def replaces(self, older: "RunningSpell") -> bool:
        """Return whether it takes the place of an older spell on the same character. A shorter one runs beside it."""
        ends_no_sooner = self.left is None or (older.left is not None and self.left >= older.left)
        return ends_no_sooner and self.row.replaces(older.row)

    def rolls_in(self, rounds: int, round_seconds: int) -> int:
        """Return how often it rolls as these rounds pass. A cast has rolled its first round already."""
        if self.left is None:
            return rounds
        return max(0, min(rounds, -(-self.left // round_seconds) - (0 if self.row.added else 1)))

    def is_known(self, sheet: Sheet | None) -> bool:
        """Return whether players may link that character to it."""
        return sheet is not None and sheet.is_known_in(self.entry)


def need_sound(typed: str, row: RunningRow, next_number: int) -> None:
    """Refuse a row from a file if its key, name or audience is wrong."""
    numbers = read_key(typed) if re.fullmatch("[1-9][0-9]{0,8}:[1-9][0-9]{0,8}", typed) else (next_number,)
    if max(*numbers, row.by) >= next_number or row.to not in (ALL, INNER, DMS) or not text.key(row.name):
        raise Refusal("The running spell is misfiled, or its name or audience is wrong.")
