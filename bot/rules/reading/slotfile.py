"""A table of spells a day in a file: a row for each caster level, and a column for each spell level."""

import re
from contextlib import suppress

from bot.rules.core import limits, tables, text
from bot.rules.core.badrows import named
from bot.rules.core.errors import Refusal
from bot.rules.model.slottables import SPELL_LEVELS, SlotTable
from bot.rules.reading import headings, levels, spreadsheet
from bot.rules.reading.headings import Found, Layout, Match, Vocabulary

Slots = list[int | None]


_VOCABULARY = Vocabulary({"level": "level lvl lv"}, fillers="caster class character", others="spell max bonus")
_SLOTS = re.compile(r"(\d{1,4})(?:\.0+)?( ?\+ ?1)?[*†]*")
_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:level|lvl) ?", re.IGNORECASE)


def _match(row: list[str]) -> Match | None:
    """Read a row as the header, if it can be one. The column of caster levels may have no heading."""
    read = {at: levels.level_in(cell) for at, cell in enumerate(row) if len(cell) <= headings.LONGEST_HEADING}
    columns = {at: level for at, level in read.items() if level is not None}
    if not columns or min(columns.values()) > 1:
        return None
    found = _VOCABULARY.match(["" if at in columns else cell for at, cell in enumerate(row)])
    if not found.columns:
        if 0 in columns or len(columns) < 2 or list(columns.values()) != sorted(set(columns.values())):
            return None
        found = Match({"level": 0}, doubt=1)
    for at, level in columns.items():
        if found.columns.setdefault(str(level), at) != at:
            found.twice = f"level {level}"
    return found


def _slots(cell: str) -> int | None:
    cell = text.clean(cell, limits.LABEL)
    if text.key(cell) in ("", "none", "na"):
        return None
    if match := _SLOTS.fullmatch(cell):
        return int(match[1])
    raise Refusal(f"“{cell}” is not a number of spells. Write it like `3`, or a dash for none.")


def _by_level(found: Found) -> dict[int, tuple[int, Slots]]:
    """Return each caster level's row number and slots."""
    rows: dict[int, tuple[int, Slots]] = {}
    skipped = []
    for number, cells in found.rows:
        written = _ORDINAL.sub("", cells.pop("level")[:60]).strip()
        if written[:1].strip("0123456789'") and (text.key(written) == "total" or not any(cells.values())):
            skipped.append(number)
            continue
        with found.bad.at(number):
            low = high = 0
            with suppress(Refusal):
                low, high = tables.read_range(written)
            if low < 1:
                problem = f"“{headings.shown(written)}” is not a caster level." if written else "The level is empty."
                raise Refusal(f"{problem} Write it like `3` or `3rd`.")
            if low > limits.MAX_LEVEL:
                skipped.append(number)
            slots = [_slots(cells.get(str(level), "")) for level in SPELL_LEVELS]
            for level in range(low, min(high, limits.MAX_LEVEL) + 1):
                if rows.setdefault(level, (number, slots))[0] != number:
                    raise Refusal(f"Level {level} is on row {rows[level][0]} too. Keep one.")
    if skipped:
        found.notes.append(f"{named(skipped)}: skipped, as no caster level from 1 to {limits.MAX_LEVEL} is there.")
    return rows


def read(content: bytes) -> tuple[SlotTable, list[str]]:
    """Return the table in a file, and notes on how it was read."""
    found = headings.read(
        content, Layout(_match, "`level` and the spell levels, like `1st` and `2nd`", limits.SLOT_LINES)
    )
    rows, notes = _by_level(found), found.notes
    found.bad.need_none()
    if not any(any(slots) for _, slots in rows.values()):
        raise Refusal("The table gives no spells. Put a caster level and its spells a day on each row.")
    for level, (number, _) in rows.items():
        if level > min(rows) and level - 1 not in rows:
            found.bad.add(number, f"there is a gap before it. Give level {level - 1} a row.")
    found.bad.need_none()
    listed = [slots for _, (_, slots) in sorted(rows.items())]
    written = [slots[level] for slots in listed for level in SPELL_LEVELS if str(level) in found.columns]
    if 0 in written and None not in written:
        listed = [[count or None for count in slots] for slots in listed]
        notes.append("Read 0 as no spells, since no cell is empty or a dash.")
    elif 0 in written:
        notes.append("Read 0 as bonus spells only.")
    if any("+" in cell for _, cells in found.rows for cell in cells.values()):
        notes.append("Left out each “+1”, because a character with a domain or a school gets that slot anyway.")
    if min(rows) > 1:
        notes.append(f"There are no spells before level {min(rows)}.")
    if max(rows) < limits.MAX_LEVEL:
        notes.append(f"Higher levels are the same as level {max(rows)}.")
    before: list[Slots] = [[None for _ in SPELL_LEVELS]] * (min(rows) - 1)
    after = listed[-1:] * (limits.MAX_LEVEL - max(rows))
    return SlotTable(tuple(map(tuple, before + listed + after))), notes


def write(table: SlotTable) -> bytes:
    """Return the table as a CSV file that `read` takes back."""
    header = ["level", "0", "1st", "2nd", "3rd", *(f"{level}th" for level in SPELL_LEVELS[4:])]
    rows = [
        [level, *(table.at(level).get(spell_level, "") for spell_level in SPELL_LEVELS)]
        for level in range(1, limits.MAX_LEVEL + 1)
    ]
    return spreadsheet.HEAD + spreadsheet.rows([header, *rows])
