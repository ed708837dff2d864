"""CSV: reading it as spreadsheets save it, and writing it so that it is safe to open in one."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from bot.rules.core.errors import Refusal
from bot.rules.core.limits import Limit

Numbered = list[tuple[int, dict[str, str]]]

HEAD = codecs.BOM_UTF8
HEADER_WITHIN = 20  # Rows.

# A cell that begins like a formula is run. Where the separator is a semicolon, a cell can begin after one too.
_FORMULA = re.compile(r"(^|;)(?=[ \"]*[-=+@])")
_GUARDED = re.compile(r"(^|;)'(?=[ \"]*[-=+@])")


def rows(cells: Iterable[Iterable[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([_FORMULA.sub(r"\1'", str(cell)) for cell in row] for row in cells)
    return out.getvalue().encode()


def _parse(content: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """An open quote takes in the rest of the file, and so the empty line that is added here."""
    reader = csv.reader(io.StringIO(content + "\n\n", newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 0
    row: list[str] = []
    try:
        for number, row in enumerate(reader, 1):
            yield number, [_GUARDED.sub(r"\1", cell.strip()) for cell in row]
    except csv.Error:
        raise Refusal(f"Row {number + 1} has a cell that is too long. Look for a quote that is never closed.") from None
    if row:
        raise Refusal(f"Row {number} has a quote that is never closed. Close it, or take it out.")


def _under(body: Iterator[tuple[int, list[str]]], header: list[str], fields: list[str], limit: Limit) -> Numbered:
    found = []
    width = max(index for index, cell in enumerate(header, 1) if cell)
    for number, row in body:
        if any(row[width:]):
            raise Refusal(
                f"Row {number} has more cells than the header. Put quotes around text that holds the separator."
            )
        if any(row) and row != header:
            found.append((number, {field: cell for field, cell in zip(fields, row, strict=False) if field}))
            limit.check(len(found))
    return found


def read(
    content: bytes, field_of: Callable[[str], str], required: tuple[str, str], limit: Limit
) -> tuple[Numbered, list[str]]:
    """The numbered rows under the header, by field, and the headings that name no field. It stops at `limit` rows."""
    try:
        decoded = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. In your spreadsheet, save it as “CSV UTF-8”.") from None
    for delimiter in ",;\t":
        parsed = _parse(decoded, delimiter)
        for number, header in islice(parsed, HEADER_WITHIN):
            fields = list(map(field_of, header))
            if set(required) <= set(fields):
                if twice := next((field for field in fields if field and fields.count(field) > 1), ""):
                    raise Refusal(f"Row {number}: two columns give `{twice}`. Rename or remove one.")
                unused = [cell for cell, field in zip(header, fields, strict=True) if cell and not field]
                return _under(parsed, header, fields, limit), unused
    raise Refusal(
        f"No header row has both `{required[0]}` and `{required[1]}`. Add one above the data, and check `what:`."
    )
