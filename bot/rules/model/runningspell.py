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
from bot.rules.model.sheet import Sheet
from bot.rules.model.stored import Count, Signed, Stored


class RunningRow(Struct, frozen=True, array_like=True, gc=False):
    """Every field is written, so that an undo's patch fits the row whatever has happened to it since."""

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

    def subject(self) -> tuple[str, int]:
        return text.key(self.name), self.aim

    def is_the_dms(self) -> bool:
        return self.from_npc or self.to == DMS

    def replaces(self, older: "RunningRow") -> bool:
        """Of two on one character. Whoever could see the older one must see why it went, and no player ends a DM's."""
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
    """The entry that started it, and its holder."""
    entry, _, holder = key.partition(":")
    return int(entry), int(holder)


def seconds_on_clock(elapsed: int, passed: int, *, npc: bool) -> int:
    """`passed` is every second that the DM has passed for all. A player's own time holds its whole minutes already."""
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
        return self.left is not None and self.left <= 0

    def is_known(self, sheet: Sheet | None) -> bool:
        """Whether players may link that character to it."""
        return sheet is not None and sheet.is_known_in(self.entry)


def need_sound(typed: str, row: RunningRow, next_number: int) -> None:
    """For a row from a file."""
    numbers = read_key(typed) if re.fullmatch("[1-9][0-9]{0,8}:[1-9][0-9]{0,8}", typed) else (next_number,)
    if max(*numbers, row.by) >= next_number or row.to not in (ALL, INNER, DMS) or not text.key(row.name):
        raise Refusal("The running spell is misfiled, or its name or audience is wrong.")
