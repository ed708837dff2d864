"""Counting what a database holds, and checking that all of it can be read."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Struct, json

from bot.store import converting, database, progress
from bot.store.converting import LIVE_ENTRIES, PACKED_SINCE
from bot.store.draft import Kind, read_changes
from bot.store.errors import Damaged

Read = Callable[[bytes], object]

_UNREADABLE = DecodeError, UnicodeDecodeError, TypeError, KeyError
_STEPS_BETWEEN_REPORTS = 100_000  # Of SQLite's virtual machine.


class Documents(Struct, frozen=True):
    """How the rules read what is stored."""

    kinds: Sequence[Kind[Any]]
    read_entry: Read


class Contents(Struct, frozen=True):
    version: int = 0
    campaigns: int = 0
    entries: int = 0

    def __str__(self) -> str:
        if not self.version:
            return "empty"
        campaigns = f"{self.campaigns:,} {'campaign' if self.campaigns == 1 else 'campaigns'}"
        return f"format {self.version}, {campaigns}, {self.entries:,} {'entry' if self.entries == 1 else 'entries'}"


def count(db: sqlite3.Connection) -> Contents:
    """Count the campaigns and entries, leaving out any that are being made or deleted."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if not version:
        return Contents()
    (campaigns,) = db.execute("SELECT count(*) FROM campaigns WHERE discard_at IS NULL").fetchone()
    (entries,) = db.execute(f"SELECT count(*) FROM {LIVE_ENTRIES}").fetchone()
    return Contents(version, campaigns, entries)


def check(db: sqlite3.Connection, path: Path, documents: Documents) -> Contents:
    """Read every page, row and entry, and return the counts. Raise Unusable at the first that cannot be read."""
    with database.transaction(db, "DEFERRED"):
        _check_pages(db)
        contents = count(db)
        converting.need_released(db, path, contents.version)
        if contents.version >= PACKED_SINCE:
            _check_rows(db, {kind.name: kind.decode for kind in documents.kinds})
            _check_log(db, contents.entries, documents.read_entry, read_changes)
        elif contents.version:
            _check_log(db, contents.entries, json.decode, json.decode)
    return contents


def check_file(path: Path, documents: Documents) -> Contents:
    with database.opened(path) as (db, _):
        return check(db, path, documents)


def _check_pages(db: sqlite3.Connection) -> None:
    def report() -> int:
        advance(0)
        return 0

    with progress.job("Checking the file") as advance:
        db.set_progress_handler(report, _STEPS_BETWEEN_REPORTS)
        try:
            if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise Damaged("it fails SQLite's integrity check")
            if db.execute("PRAGMA foreign_key_check").fetchone():
                raise Damaged("part of a campaign is missing")
        finally:
            db.set_progress_handler(None, 0)


def _check_rows(db: sqlite3.Connection, readers: dict[str, Read]) -> None:
    sql = "SELECT campaign, kind, doc FROM rows JOIN campaigns c ON c.id = campaign AND discard_at IS NULL"
    for campaign, kind, doc in db.execute(sql):
        try:
            readers[kind](doc)
        except _UNREADABLE:
            raise Damaged(f"a row of campaign {campaign} cannot be read") from None


def _check_log(db: sqlite3.Connection, entries: int, read_body: Read, read_undo: Read) -> None:
    with progress.job("Checking the log", entries) as advance:
        for campaign, number, body, undo in db.execute(f"SELECT campaign, number, body, undo FROM {LIVE_ENTRIES}"):
            try:
                read_body(body)
                if undo is not None:
                    read_undo(undo)
            except _UNREADABLE:
                raise Damaged(f"entry #{number} of campaign {campaign} cannot be read") from None
            advance(1)
