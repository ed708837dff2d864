"""Spells a day, by class and level."""

from functools import cache, lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.core import data, limits

SPELL_LEVELS = range(limits.MAX_SPELL_LEVEL + 1)

# None is no spells of that level. 0 is bonus spells only.
Slots = Annotated[int, Meta(ge=0, le=limits.POINTS.most)] | None
Row = Annotated[tuple[Slots, ...], Meta(max_length=len(SPELL_LEVELS))]


@lru_cache(maxsize=512)
def _open(row: Row) -> dict[int, int]:
    return {spell_level: slots for spell_level, slots in enumerate(row) if slots is not None}


class SlotTable(Struct, frozen=True, forbid_unknown_fields=True):
    """A row for each caster level from 1. A row begins at spell level 0, and may stop after its last slots."""

    rows: Annotated[tuple[Row, ...], Meta(min_length=limits.MAX_LEVEL, max_length=limits.MAX_LEVEL)]

    def at(self, level: int) -> dict[int, int]:
        """Return the spells a day of each spell level that is open at a caster level."""
        return dict(_open(self.rows[level - 1]))

    def opens(self, spell_level: int, after: int) -> int | None:
        """Return the first caster level above `after` at which this spell level is open, if there is one."""
        return next((each for each in range(after + 1, limits.MAX_LEVEL + 1) if spell_level in self.at(each)), None)


@cache
def shipped(edition: str, caster_class: str) -> SlotTable | None:
    """Return a class's table, without bonus spells or a domain slot, or None if it has no spells in that edition."""
    rows = tuple(
        tuple(int(cell) if (cell := row[str(spell_level)]) else None for spell_level in SPELL_LEVELS)
        for row in data.rows(f"slots/{edition}.csv")
        if caster_class in row["classes"].split(";")
    )
    return SlotTable(rows) if rows else None


def bonus_spells(modifier: int, spell_level: int) -> int:
    """Return the third edition's bonus spells of one level, for an ability modifier."""
    return (modifier - spell_level) // 4 + 1 if 1 <= spell_level <= modifier else 0
