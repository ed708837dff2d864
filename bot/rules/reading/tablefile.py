"""An outcome table in a file."""

import re
from collections.abc import Iterator

from bot.rules.core import limits, tables, text
from bot.rules.core.badrows import named
from bot.rules.core.errors import Refusal
from bot.rules.core.tables import Table, TableKind
from bot.rules.reading import headings, spreadsheet
from bot.rules.reading.headings import Found, Layout, Match, Vocabulary

_DICE = re.compile(r"(?<![a-z0-9])\d{0,3}d(?:\d{1,4}|%)(?: ?[-+] ?(?:\d{0,3}d)?\d{1,4})*(?![a-z0-9])", re.IGNORECASE)
_ROLL = re.compile(r"\W*\d+(?!d\d)")
_VOCABULARY = Vocabulary(
    {
        "from": "from low min minimum start",
        "to": "to high max maximum end",
        "roll": "roll die dice range total percent percentile number no id index",
        "result": "result outcome effect text description surge burst horror dangerous danger conduit entry event",
    },
    fillers="wild magic chaos cosmic surge burst horror conduit die dice roll the",
    others="type duration",
)


def _match(row: list[str]) -> Match | None:
    """Read a row as the header, if it can be one. Dice mark the rolls, and blocks side by side repeat the headings."""
    short = (cell if len(cell) <= headings.LONGEST_HEADING else "" for cell in row)
    dice = next((at for at, cell in enumerate(short) if _DICE.search(cell) and "result" not in cell.lower()), None)
    found = _VOCABULARY.match(["" if at == dice else cell for at, cell in enumerate(row)])
    columns = found.columns
    if "from" in columns and "to" in columns:
        columns["roll"] = columns.pop("from")
    else:
        found.columns = columns = {field: at for field, at in columns.items() if field in ("roll", "result")}
        if dice is not None:
            columns["roll"] = dice
    if "roll" not in columns:
        return None
    rolls = [row[columns[field]] for field in ("roll", "to") if field in columns]
    others = list(dict.fromkeys(cell for cell in row if cell and cell not in rolls))
    if "result" not in columns:
        if len(others) != 1 or others[0][0].isdigit():
            return None
        columns["result"], found.doubt = row.index(others[0]), 2
    found.doubt += 1 if found.notes else 0
    blocks = zip(
        *([at for at, cell in enumerate(row) if cell == row[first]] for first in columns.values()), strict=False
    )
    fields = list(columns)
    found.columns = {
        f"{field} {n}": at for n, block in enumerate(blocks) for field, at in zip(fields, block, strict=True)
    }
    return found


def _cells(found: Found) -> Iterator[tuple[int, str, str]]:
    """Yield each row's number, roll and result. A `Total` row is skipped, and so is a note under the table."""
    skipped = []
    for number, cells in found.rows:
        for block in range(sum(field.startswith("roll") for field in cells)):
            roll, last, result = (cells.get(f"{field} {block}", "") for field in ("roll", "to", "result"))
            if text.key(roll) in ("total", "totals") or (not result and roll[:1].strip("0123456789-<>≤≥'")):
                skipped.append(number)
            elif roll or last or result:
                yield number, f"{roll} to {last}" if last and last != roll else roll, result
    if skipped:
        found.notes.append(f"{named(skipped)}: skipped, as it is not part of the table.")


def read(content: bytes, kind: TableKind) -> tuple[Table, list[str]]:
    """Return the table, and notes on what was not used."""
    found = headings.read(content, Layout(_match, "both `roll` and `result`", limits.TABLE_LINES))
    rolls = [cell for _, cells in found.rows for field, cell in cells.items() if field.startswith("roll")]
    heading = found.header[found.columns["roll 0"]]
    if len(heading.split()) > 2 and not any(map(_ROLL.match, rolls)):  # A result that speaks of rolls or dice.
        raise Refusal("The table has no column of rolls. Add one, headed `roll` or `d100`, with numbers like `1 to 5`.")
    dice = _DICE.search(heading)
    rolled = re.sub(r"d(?:%|00)(?!\d)", "d100", dice[0].lower()) if dice else ""
    return tables.build(_cells(found), kind.results, rolled, found.bad), found.notes


def write(table: Table) -> bytes:
    """Return the table as a CSV file that `read` takes back."""
    rows = [(tables.show_range(row.low, row.high, " to "), row.result) for row in table.rows]  # 1-4 becomes a date.
    return spreadsheet.HEAD + spreadsheet.rows([(table.dice or "roll", "result"), *rows])
