"""Outcome tables: ranges of a die, or bands of a total, each with its result."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.core import data, limits, text
from bot.rules.core.badrows import BadRows
from bot.rules.core.dice import Dice, Rolled, Sum, sums_in
from bot.rules.core.errors import Refusal

OPEN = 10**6  # The far end of "5 or less" and "10 or more".
MOST_ROLLS = 6  # Of those that one result names.

_RANGE = re.compile(r"(-?[0-9]{1,4})(?:\.0+)?(?: ?(?:-+|to|\.\.+) ?(-?[0-9]{1,4})(?:\.0+)?)?[.:)]?")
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
    rolls: list[Rolled] = []  # The dice that the result names.


class Table(Struct, omit_defaults=True):
    rows: Annotated[list[Row], Meta(min_length=1, max_length=limits.TABLE_ROWS.most)]
    dice: str = ""  # What is rolled, unless that is one die as large as the last row.

    def rolled_on(self) -> str:
        """Return the dice that are rolled on this table."""
        return self.dice or f"d{self.rows[-1].high}"

    def roll(self, dice: Dice) -> Drawn:
        """Roll on the table, and roll any dice that the result names."""
        total = Sum.read(self.dice).roll(dice).total if self.dice else dice.roll(self.rows[-1].high)
        result = next(row.result for row in self.rows if total <= row.high)
        rolls = [named.roll(dice) for _, _, named in sums_in(result)[:MOST_ROLLS]]
        return Drawn(self.rolled_on(), total, result, rolls)


class TableKind(Struct, frozen=True):
    """A table that a system uses and a DM may replace. With `results` it maps totals to those outcomes."""

    title: str
    file: str = ""
    results: tuple[str, ...] = ()


def read_range(typed: str) -> tuple[int, int]:
    """Return the ends of a range like `01-05` or `10+`. `00` is 100, and so is the 0 of `96-0`."""
    typed = text.clean(typed, limits.RESULT)
    cell = typed.lower().lstrip("'").strip("*_")
    if cell == "any":
        return -OPEN, OPEN
    if match := _BELOW.fullmatch(cell):
        return -OPEN, int(match[1] or match[2])
    if match := _ABOVE.fullmatch(cell):
        return int(match[1] or match[2]), OPEN
    if match := _RANGE.fullmatch(cell):
        low, high = ({"00": 100, "000": 1000}.get(end, int(end)) for end in (match[1], match[2] or match[1]))
        if low > high == 0:
            high = 10 ** len(str(low))
        if low <= high:
            return low, high
    problem = f"“{typed[:40]}” is not a roll." if typed else "The roll is empty."
    dated = " If a spreadsheet turned it into a date, format the column as text." if _DATE.match(cell) else ""
    raise Refusal(f"{problem} Write it like `7`, `01-05` or `96-00`.{dated}")


def show_range(low: int, high: int, dash: str = "-") -> str:
    """Write a range like `1-5`, `7` or `10 or more`."""
    if low <= -OPEN:
        return "any" if high >= OPEN else f"{high} or less"
    if high >= OPEN:
        return f"{low} or more"
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}{dash}{high}"


def _row(roll: str, result: str, results: Collection[str]) -> Row:
    low, high = read_range(roll)
    result = text.clean(result, limits.RESULT)
    if not result:
        raise Refusal("The result is empty. Write one.")
    return Row(low, high, text.pick(result, results, "an outcome") if results else result)


def _fit_to_dice(numbered: list[tuple[Row, int]], dice: Sum | None, bad: BadRows) -> tuple[int, int]:
    """Close each open end, and return the least and greatest rolls."""
    highest = max(row.high for row, _ in numbered)
    least, greatest = (dice.least, dice.most) if dice else (1, highest)
    if not dice and highest in (9, 99, 999) and any(row.high == 0 for row, _ in numbered):
        greatest += 1
    for row, number in numbered:
        if row.low == row.high == 0 < least and greatest in (10, 100, 1000):  # The face that reads 0 or 00.
            row.low = row.high = greatest
        if row.low == -OPEN:
            row.low = min(least, row.high)
        if row.high == OPEN and dice:
            row.high = max(greatest, row.low)
        if dice and not least <= row.low <= row.high <= greatest:
            bad.add(number, f"{dice} rolls {show_range(least, greatest)}. Keep to that, or change the heading.")
        elif not dice and (row.low < 1 or row.high > limits.SIDES.most):
            bad.add(
                number,
                f"this table is rolled on one die. Keep its rolls from 1 to {limits.SIDES.most:,}, "
                "or head their column with its dice, like `2d6`.",
            )
    return least, greatest


def _check_cover(numbered: list[tuple[Row, int]], least: int, greatest: int, bad: BadRows) -> None:
    expected, previous = least, 0
    for row, number in numbered:
        if row.low > expected:
            hint = "" if previous else " For several dice, head the column like `2d6`."
            bad.add(number, f"there is a gap before it. Give {show_range(expected, row.low - 1)} a result.{hint}")
        if row.low < expected:
            bad.add(number, f"it overlaps row {previous} at {row.low}. Give each roll one result.")
        if row.high >= expected:
            expected, previous = row.high + 1, number
    if expected <= greatest:
        bad.add(previous, f"there is a gap after it. Give {show_range(expected, greatest)} a result.")


def build(
    cells: Iterable[tuple[int, str, str]], results: Collection[str] = (), dice: str = "", bad: BadRows | None = None
) -> Table:
    """Make a table from (row number, roll, result), naming the row of every bad cell, gap and overlap."""
    bad, numbered = bad or BadRows(), []
    for number, roll, result in cells:
        with bad.at(number):
            numbered.append((_row(roll, result, results), number))
    bad.need_none()
    limits.TABLE_ROWS.check(len(numbered))
    if not numbered:
        raise Refusal("The table has no rows. Put a roll and a result on each row below the header.")
    rolled = Sum.read(dice) if dice and not results else None
    least, greatest = (-OPEN, OPEN) if results else _fit_to_dice(numbered, rolled, bad)
    bad.need_none()
    numbered.sort(key=lambda pair: pair[0].low)
    rows = [row for row, _ in numbered]
    if results:
        rows[0].low, rows[-1].high = -OPEN, OPEN
    _check_cover(numbered, least, greatest, bad)
    bad.need_none()
    return Table(rows, "" if rolled is None or str(rolled) == f"1d{greatest}" else str(rolled))


@cache
def shipped(kind: TableKind) -> Table | None:
    """Return the table that comes with the bot, if there is one."""
    if not kind.file:
        return None
    return build(((n, row["roll"], row["result"]) for n, row in enumerate(data.rows(kind.file), 2)), kind.results)
