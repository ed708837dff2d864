"""The cells of an `.xlsx` workbook, as text."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice, pairwise
from typing import IO, Any
from xml.parsers import expat
from zipfile import ZipFile, ZipInfo

from msgspec import Struct

from bot.rules.core import limits
from bot.rules.core.errors import Refusal

Line = tuple[int, list[str]]  # A row's number, as the spreadsheet shows it, and its cells.

MOST_COLUMNS = 256
LAST_ROW = 2**20  # Excel's own.

_EXCELS_COLUMNS = 16_384
_MOST_DEPTH = 100  # Of elements within one another.
_MOST_READINGS = 4  # Of each part. A sheet is read to be counted, to be measured, and for its cells.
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


class _Archive(ZipFile):
    """A workbook's parts. A small file can name one large part many times, so each opening of a part is counted."""

    opened = 0

    def open(self, name: str | ZipInfo, *args: Any, **options: Any) -> IO[bytes]:
        self.opened += (name if isinstance(name, ZipInfo) else self.getinfo(name)).file_size
        limits.WORKBOOK_BYTES.check(self.opened // _MOST_READINGS)
        return super().open(name, *args, **options)


class _Census:
    """Counts what a workbook holds before the library builds any of it, since a few bytes can stand for a cell."""

    def __init__(self) -> None:
        self.elements = self.sheets = 0
        self.children: list[int] = []  # For each open element: how many a row has had, or -1 if it is no row.

    def take(self, part: bytes) -> list[int]:
        """Count one part. Return where each of its elements begins."""
        parser, starts, self.children = expat.ParserCreate(), list[int](), [-1]

        def start(tag: str, _: object) -> None:
            starts.append(parser.CurrentByteIndex)
            self._start(tag)

        parser.StartElementHandler, parser.EndElementHandler = start, lambda _: self.children.pop()
        parser.EntityDeclHandler = self._no_entities
        with suppress(expat.ExpatError):  # A picture is not XML, and the library refuses a damaged part.
            parser.Parse(part, True)
        return starts

    def _start(self, tag: str) -> None:
        name = tag.rpartition(":")[2]
        self.elements += 1
        self.sheets += name == "sheet"
        self.children[-1] += self.children[-1] >= 0
        limits.WORKBOOK_CELLS.check(self.elements)
        limits.SHEETS.check(self.sheets)
        if self.children[-1] > _EXCELS_COLUMNS or len(self.children) > _MOST_DEPTH:
            raise ValueError
        self.children.append(0 if name == "row" else -1)

    def _no_entities(self, *_: object) -> None:
        """Refuse an XML entity, which could unpack to any size. No spreadsheet declares one."""
        raise ValueError


class _Cells:
    """Turns rows into text. Many cells can share one long string, so the text of all sheets is counted."""

    characters = 0

    def lines(self, rows: Iterable[tuple[object, ...]]) -> Iterator[Line]:
        empty: object = None  # The library gives one object for every missing row, and there may be a million.
        with _reading():
            for number, row in enumerate(islice(rows, LAST_ROW), 1):
                if row is empty or row.count(None) == len(row):
                    empty = row
                    continue
                self.characters += sum(len(value) for value in row if isinstance(value, str))
                limits.WORKBOOK_TEXT.check(self.characters)
                yield number, list(map(_shown, row))


def _checked(content: bytes) -> _Archive:
    """Return the workbook's parts. Refuse a workbook that would take much time or memory to open."""
    archive, census = _Archive(io.BytesIO(content)), _Census()
    parts = archive.infolist()
    limits.WORKBOOK_BYTES.check(sum(part.file_size for part in parts))
    limits.PART_BYTES.check(
        max((each.file_size for each in parts if not each.filename.startswith(_STREAMED)), default=0)
    )
    for part in parts:
        edges = [0, *census.take(archive.read(part)), part.file_size]
        longest = max(after - before for before, after in pairwise(edges))
        if longest > limits.PART_BYTES.most and not part.filename.startswith("xl/media/"):
            raise ValueError  # No cell is so long, and the library's time grows with the square of it.
    return archive


def sheets(content: bytes) -> list[Grid]:
    """Return the sheets that are not hidden, with the open one first. A formula gives its saved value."""
    from openpyxl.reader.excel import ExcelReader

    warnings.filterwarnings("ignore", module="openpyxl")  # It warns of each feature that it would not save again.
    with _reading():
        archive = _checked(content)
        reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
        reader.archive = archive
        reader.read()
        book, cells = reader.wb, _Cells()
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        shown.sort(key=lambda sheet: sheet is not book.active)
        # The size that a sheet states for itself is often wrong, so both ends are given.
        return [
            Grid(cells.lines(sheet.iter_rows(max_row=LAST_ROW, max_col=MOST_COLUMNS, values_only=True)), sheet.title)
            for sheet in shown
        ]
