"""The cells of an `.xlsx` workbook, as text."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from msgspec import Struct

from bot.rules.core import limits
from bot.rules.core.errors import Refusal

Line = tuple[int, list[str]]  # A row's number, as the spreadsheet shows it, and its cells.

MOST_COLUMNS = 256
LAST_ROW = 2**20  # Excel's own.

_STREAMED = ("xl/worksheets/sheet", "xl/sharedStrings.xml", "xl/media/")  # Any other part is parsed in one go.


class Grid(Struct):
    """Rows that hold something, to be read once."""

    lines: Iterator[Line]
    sheet: str = ""


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # A damaged file can make the library raise nearly anything.
        raise Refusal(
            "That file is not an `.xlsx` workbook that I can open. Save it again as one, or as CSV."
        ) from None


def _shown(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value).strip()


def _lines(rows: Iterable[tuple[object, ...]]) -> Iterator[Line]:
    with _reading():
        for number, row in enumerate(rows, 1):
            if row.count(None) < len(row):
                yield number, list(map(_shown, row))
            if number == LAST_ROW:
                return


def sheets(content: bytes) -> list[Grid]:
    """The sheets that are not hidden, with the open one first. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # It warns of each feature that it would not save again.
    with _reading():
        parts = ZipFile(io.BytesIO(content)).infolist()
        limits.WORKBOOK_BYTES.check(sum(part.file_size for part in parts))
        limits.PART_BYTES.check(
            max((part.file_size for part in parts if not part.filename.startswith(_STREAMED)), default=0)
        )
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        shown.sort(key=lambda sheet: sheet is not book.active)
        # The size that a sheet states for itself is often wrong, so both ends are given.
        return [
            Grid(_lines(sheet.iter_rows(max_row=LAST_ROW, max_col=MOST_COLUMNS, values_only=True)), sheet.title)
            for sheet in shown
        ]
