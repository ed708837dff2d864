"""Outcome tables: ranges of a die, or bands of a total, each with its result."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.core import data, limits, text
from bot.rules.core.dice import Dice
from bot.rules.core.errors import Refusal, in_row

OPEN = 10**6  # The far end of "5 or less" and "10 or more".

_RANGE = re.compile(r"(-?[0-9]{1,4})(?:\.0+)?(?: ?(?:-+|to|\.\.) ?(-?[0-9]{1,4}))?")
_BELOW = re.compile(r"(-?[0-9]{1,4})(?: (?:or|and) (?:less|lower|below|under)|-)|(?:<=|≤|up to) ?(-?[0-9]{1,4})")
_ABOVE = re.compile(r"(-?[0-9]{1,4})(?: (?:or|and) (?:more|higher|above|over|up)| ?\+)|(?:>=|≥) ?(-?[0-9]{1,4})")
_DATE = re.compile(r"[0-9]+[-. ]+[a-z]{3}\b|[a-z]{3}[-. ]+[0-9]|[0-9]+/[0-9]|[0-9]+[-.][0-9]+[-.][0-9]")


class Row(Struct, array_like=True):
    low: int
    high: int
    result: str


class Drawn(Struct, array_like=True):
    """A roll on a table, as it is stored. It keeps its result, since the table may change."""

    dice: str
    roll: int
    result: str


class Table(Struct):
    rows: Annotated[list[Row], Meta(min_length=1, max_length=limits.TABLE_ROWS.most)]

    def roll(self, dice: Dice) -> Drawn:
        sides = self.rows[-1].high
        face = dice.roll(sides)
        return Drawn(f"d{sides}", face, next(row.result for row in self.rows if face <= row.high))


class TableKind(Struct, frozen=True):
    """A table that a system uses and a DM may replace. With `results` it maps totals to those outcomes."""

    title: str
    file: str = ""
    results: tuple[str, ...] = ()


def read_range(typed: str) -> tuple[int, int]:
    typed = text.clean(typed, limits.RESULT)
    cell = typed.lower().lstrip("'")
    if cell == "any":
        return -OPEN, OPEN
    if match := _BELOW.fullmatch(cell):
        return -OPEN, int(match[1] or match[2])
    if match := _ABOVE.fullmatch(cell):
        return int(match[1] or match[2]), OPEN
    if match := _RANGE.fullmatch(cell):
        low, high = ({"00": 100, "000": 1000}.get(end, int(end)) for end in (match[1], match[2] or match[1]))
        if low <= high:
            return low, high
    problem = f"“{typed[:40]}” is not a roll." if typed else "The roll is empty."
    dated = " If a spreadsheet turned it into a date, format the column as text." if _DATE.match(cell) else ""
    raise Refusal(f"{problem} Write it like `7`, `01-05` or `96-00`.{dated}")


def show_range(low: int, high: int, dash: str = "-") -> str:
    if low <= -OPEN:
        return "any" if high >= OPEN else f"{high} or less"
    if high >= OPEN:
        return f"{low} or more"
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}{dash}{high}"


def build(cells: Iterable[tuple[int, str, str]], results: Collection[str] = ()) -> Table:
    """Make a table from (row number, roll, result), naming the row of any bad cell, gap or overlap."""
    numbered = []
    for number, roll, result in cells:
        with in_row(number):
            low, high = read_range(roll)
            result = text.clean(result, limits.RESULT)
            if not result:
                raise Refusal("The result is empty. Write one.")
            numbered.append((Row(low, high, text.pick(result, results, "an outcome") if results else result), number))
    limits.TABLE_ROWS.check(len(numbered))
    if not numbered:
        raise Refusal("The table has no rows. Put a roll and a result on each row below the header.")
    numbered.sort(key=lambda pair: pair[0].low)
    rows = [row for row, _ in numbered]
    if results:
        rows[0].low, rows[-1].high = -OPEN, OPEN
    elif rows[0].low < 1 or rows[-1].high > limits.SIDES.most:
        number = numbered[0 if rows[0].low < 1 else -1][1]
        raise Refusal(f"Row {number}: this table is rolled on one die. Keep its rolls from 1 to {limits.SIDES.most:,}.")
    expected, previous = (-OPEN if results else 1), 0
    for row, number in numbered:
        if row.low > expected:
            raise Refusal(f"Row {number}: there is a gap before it. Give {show_range(expected, row.low - 1)} a result.")
        if row.low < expected:
            raise Refusal(f"Row {number}: it overlaps row {previous} at {row.low}. Give each roll one result.")
        expected, previous = row.high + 1, number
    return Table(rows)


@cache
def shipped(kind: TableKind) -> Table | None:
    if not kind.file:
        return None
    return build(((n, row["roll"], row["result"]) for n, row in enumerate(data.rows(kind.file), 2)), kind.results)
