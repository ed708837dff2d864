"""Spreadsheets: reading them as they are saved, and writing CSV that is safe to open in one."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator

from bot.rules.core.errors import Refusal
from bot.rules.reading import workbook
from bot.rules.reading.workbook import MOST_COLUMNS, Grid, Line

HEAD = codecs.BOM_UTF8

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # Left free, the library takes short files for other alphabets.
# A cell that begins like a formula is run. Where the separator is a semicolon, a cell can begin after one too.
_FORMULA = re.compile(r"(^|;)(?=[ \"]*[-=+@])")
_GUARDED = re.compile(r"(^|;)'(?=[ \"]*[-=+@])")


def rows(cells: Iterable[Iterable[object]]) -> bytes:
    """Return rows as CSV, with a quote before each cell that a spreadsheet would run as a formula."""
    out = io.StringIO()
    csv.writer(out).writerows([_FORMULA.sub(r"\1'", str(cell)) for cell in row] for row in cells)
    return out.getvalue().encode()


def _decoded(content: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise Refusal("That file is neither text nor an `.xlsx` workbook. Save it as one, or as “CSV UTF-8”.")
    return str(match)


def _parsed(content: str, delimiter: str) -> Iterator[Line]:
    """Yield the rows that hold something. An added empty line shows whether a quote was left open."""
    reader = csv.reader(io.StringIO(content + "\n\n", newline=""), delimiter=delimiter, skipinitialspace=True)
    number = 0
    row: list[str] = []
    try:
        for number, row in enumerate(reader, 1):
            if any(row):
                yield number, [_GUARDED.sub(r"\1", cell.strip()) for cell in row[:MOST_COLUMNS]]
    except csv.Error:
        raise Refusal(f"Row {number + 1} has a cell that is too long. Look for a quote that is never closed.") from None
    if row:
        raise Refusal(f"Row {number} has a quote that is never closed. Close it, or take it out.")


def grids(content: bytes) -> list[Grid]:
    """Return the ways to read a file: each sheet of a workbook, or its text with each separator."""
    if content.startswith(b"PK\3\4"):
        return workbook.sheets(content)
    decoded = _decoded(content)
    return [Grid(_parsed(decoded, delimiter)) for delimiter in ",;\t|"]
