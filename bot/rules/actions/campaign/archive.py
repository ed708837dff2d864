"""The export's format, and reading one back. The file's size unpacked is never held or trusted."""

import gzip
import io
import zlib
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct, json

from bot.rules.actions.campaign import validation
from bot.rules.actions.campaign.validation import need
from bot.rules.core import limits, text
from bot.rules.core.errors import Refusal
from bot.rules.model import rows
from bot.rules.model.entries import entry_from_json, read_entry
from bot.rules.session.session import Session
from bot.store import chunks, filling
from bot.store.converting import Convert, Converter, Row, Rows
from bot.store.draft import Address, Header, NewEntry

T = TypeVar("T")

FORMAT = "spellwright"
VERSION = 3
KINDS = {kind.name: kind for kind in rows.KINDS if kind is not rows.CHANNELS}

MOST_ROWS = 2 * sum(limit.most for limit in rows.MOST.values())  # Bounds memory until each kind is counted.

_FIX = "Use the file just as `/campaign export` gave it."


class Head(Struct):
    format: str
    version: int
    server: int = 0


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Each line after the first: a row, an entry, or the count of the lines before it, which ends the file."""

    kind: str = ""
    key: str = ""
    value: Raw = Raw()
    entry: Raw = Raw()
    end: int = -1


_read_record = json.Decoder(Record).decode


class Unfit(Refusal):
    """The refusal of an export, which keeps its cause apart from its advice."""

    def __init__(self, what: str, problem: str) -> None:
        super().__init__(f"{what} cannot be restored. {problem} {_FIX}")
        self.problem = problem


@contextmanager
def _converting() -> Iterator[None]:
    """Refuse whatever trips the converter, which is written for what the bot stored, while a file can hold anything."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, AssertionError) as error:
        raise Refusal("It is not as that release of Spellwright wrote it.") from error


class Reader:
    """Reads and checks an export. Go through `entries` to the end, then call `take_rows`."""

    def __init__(self, content: bytes, convert: Convert | None = None) -> None:
        self.head = Head(FORMAT, VERSION)
        self._file = gzip.GzipFile(fileobj=io.BytesIO(content))
        self._convert = convert
        self._at = 0  # The line that a refusal is about.
        self._row_lines: dict[Address, int] = {}
        self._stored: Rows = {}
        self._newest = 0

    def _line(self) -> bytes:
        """Return the next line that is not blank, or nothing at the end."""
        line = b"\n"
        while line.isspace():
            self._at += 1
            line = self._file.readline(limits.RECORD_BYTES.most + 1)
            limits.RECORD_BYTES.check(len(line))
            limits.UNPACKED_BYTES.check(self._file.tell())
            limits.ENTRIES.check(self._at // 2)  # Or blank lines could go on for minutes.
        return line

    def _record(self) -> Record:
        line = self._line()
        need(line, "The file is cut short.")
        return _read_record(line)

    def _stored_rows(self) -> tuple[Rows, Record]:
        """Return the rows, which come first, and the record after them."""
        found: Rows = {}
        size = 0
        while (record := self._record()).end < 0 and not record.entry:
            address = record.kind, record.key
            need(address not in found, "The same line is there twice.")
            need(len(found) < MOST_ROWS, "The file holds more than a campaign can.")
            size += len(record.kind) + len(record.key) + len(record.value)
            limits.ROWS_BYTES.check(size)
            found[address], self._row_lines[address] = Row(0, bytes(record.value)), self._at
        return found, record

    def _entry(self, body: bytes, converter: Converter | None) -> NewEntry:
        self._newest += 1
        limits.ENTRIES.check(self._newest)
        if converter is None:
            return validation.entry(entry_from_json(body), self._newest)
        limits.ENTRY_BYTES.check(len(body))
        with _converting():
            body = converter.entry(NewEntry(self._newest, Header("", 0, 0, 0, None), body)).body
        return validation.entry(read_entry(body), self._newest)

    def _checked_rows(self) -> Iterator[tuple[Address, Any, int]]:
        """Check each row, and yield its address, its document and its size."""
        for (kind, key), row in self._stored.items():
            self._at = self._row_lines.get((kind, key), 1)
            need(kind in KINDS, "It is not part of any campaign.")
            value = KINDS[kind].decode(row.doc)
            validation.row(kind, key, value)
            yield (kind, key), value, len(row.doc)

    def _read(self) -> Iterator[NewEntry]:
        first = self._line()
        need(first, "The file is empty.")
        self.head = json.decode(first.decode("utf-8-sig"), type=Head)
        need(self.head.format == FORMAT and self.head.version >= 1, "It is not a Spellwright export.")
        if self.head.version > VERSION:
            return
        stored, record = self._stored_rows()
        with _converting():
            converter = (
                self._convert(self.head.version, stored) if self._convert and self.head.version < VERSION else None
            )
        while record.end < 0:
            need(record.entry, "The lines are out of order.")
            yield self._entry(bytes(record.entry), converter)
            record = self._record()
        whole = record.end == len(self._row_lines) + self._newest and self._newest and not self._line()
        need(whole, "Lines are missing or were added.")
        with _converting():
            self._stored = converter.rows() if converter else stored

    def _explained(self, items: Iterator[T]) -> Iterator[T]:
        """Yield the items, and turn any fault in the file into a refusal that names its line."""
        try:
            yield from items
        except (OSError, EOFError, zlib.error):
            raise Refusal(f"That is not a whole `.jsonl.gz` file. {_FIX} If it was unpacked, gzip it again.") from None
        except (Refusal, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            problem = text.clean(str(error)[:200], limits.LIST)
            raise Unfit(
                f"Line {self._at} of the file", problem if problem.endswith((".", "?")) else f"{problem}."
            ) from None
        if self.head.version > VERSION:
            raise Refusal(
                f"That export is from a newer Spellwright (format {self.head.version}; this one reads up to "
                f"{VERSION}). Ask the bot's host to upgrade."
            )

    def entries(self) -> AsyncIterator[list[NewEntry]]:
        """Yield the log in chunks, as it is to be stored."""
        return chunks.from_thread(self._explained(self._read()), lambda entry: len(entry.body))

    async def take_rows(self, session: Session) -> None:
        """Give the rows to the session's campaign, which is blank, and check them as a whole."""
        found: dict[Address, Any] = {}
        async for chunk in chunks.from_thread(self._explained(self._checked_rows()), lambda row: row[2]):
            found.update((address, value) for address, value, _ in chunk)
        filling.start_from(session.draft, found, self._newest + 1)
        session.refresh()
        try:
            await validation.campaign(session)
        except Refusal as refusal:
            raise Unfit("That file", str(refusal)) from None
