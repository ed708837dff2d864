"""Rewriting stored documents for a newer format. The store does the walking, and the rules say what changes."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from bot.store import chunks, progress, saving
from bot.store.draft import Address, Header, NewEntry
from bot.store.errors import Unusable

PACKED_SINCE = 2  # The first format whose log is MessagePack. Before that, it was JSON.
LIVE_ENTRIES = "entries e CROSS JOIN campaigns c ON c.id = e.campaign AND c.discard_at IS NULL"
SAMPLES = 100


class Row(Struct):
    last: int  # The latest standing entry that changed it. In an export, 0.
    doc: bytes


Rows = dict[Address, Row]


class Converter(Protocol):
    """Converts one campaign. It is given each entry, then each offer, and last is asked for the rows."""

    def entry(self, entry: NewEntry) -> NewEntry:
        """Return the entry with its new header, body and undo data, packed as the log now is.

        A database gives its entries newest first, since undo data patches a row as its entry left it. An entry with
        None there may still have changed rows. An export gives them oldest first, as JSON, with a blank header only.
        """

    def offer(self, body: bytes) -> bytes | None:
        """Return the offer's new body, or None to withdraw the offer."""

    def rows(self) -> Rows:
        """Return all the campaign's rows, to replace those that it had."""


# Takes the old format's number and a campaign's rows. Returns None if that format's documents can be read as they are.
Convert = Callable[[int, Rows], Converter | None]


def need_released(db: sqlite3.Connection, path: Path, version: int) -> None:
    """Refuse a file from the builds before 0.2.0 that called their format 2 and still kept the log as JSON.

    It reads entries from all through the log, starting with the oldest, since 0.2.0 may have added its own at the end.
    """
    if version != PACKED_SINCE:
        return
    (newest,) = db.execute("SELECT ifnull(max(id), 0) FROM entries").fetchone()
    sql = f"SELECT substr(body, 1, 1) FROM {LIVE_ENTRIES} WHERE e.id >= ? ORDER BY e.id LIMIT 1"
    if any(db.execute(sql, (start,)).fetchone() == (b"{",) for start in range(0, newest, newest // SAMPLES + 1)):
        raise Unusable(
            f"{path} was made by an unreleased build from before 0.2.0, and this release cannot read its log. It was "
            "left untouched. Run that build again, and save each campaign with `/campaign export`. Then start this "
            "release on a new database, and use `/campaign restore`."
        )


def convert_all(db: sqlite3.Connection, version: int, convert: Convert) -> bool:
    """Convert every campaign that is not discarded, and return whether any was rewritten.

    Call it within the migration's transaction, after its scripts.
    """
    rewritten = False
    [(trigger,)] = db.execute("SELECT sql FROM sqlite_master WHERE name = 'entries_are_append_only'").fetchall()
    db.execute("DROP TRIGGER entries_are_append_only")
    (entries,) = db.execute(f"SELECT count(*) FROM {LIVE_ENTRIES}").fetchone()
    with progress.job("Converting the log", entries) as advance:
        for (campaign,) in db.execute("SELECT id FROM campaigns WHERE discard_at IS NULL").fetchall():
            try:
                rewritten |= _convert(db, campaign, version, convert, advance)
            except sqlite3.Error:
                raise
            except Exception as error:
                problem = f"Campaign {campaign} cannot be upgraded ({error!r}), so the database was left as it was"
                raise Unusable(f"{problem}. Go back to the earlier release, and report this.") from error
    db.execute(trigger)
    return rewritten


def _convert(db: sqlite3.Connection, campaign: int, version: int, convert: Convert, advance: progress.Advance) -> bool:
    stored = db.execute("SELECT kind, key, last, doc FROM rows WHERE campaign = ?", (campaign,))
    converter = convert(version, {(kind, key): Row(last, doc) for kind, key, last, doc in stored})
    if converter is None:
        return False
    for old in _newest_first(db, campaign):
        number, new = old.number, converter.entry(old)
        db.execute(
            "UPDATE entries SET (kind, actor, caster, audience, target, body, undo) = (?, ?, ?, ?, ?, ?, ?)"
            " WHERE campaign = ? AND number = ?",
            (*new.header.columns(), new.body, new.undo, campaign, number),
        )
        advance(1)
    for offer in db.execute("SELECT interaction FROM offers WHERE campaign = ?", (campaign,)).fetchall():
        body = converter.offer(db.execute("SELECT body FROM offers WHERE interaction = ?", offer).fetchone()[0])
        if body is None:
            db.execute("DELETE FROM offers WHERE interaction = ?", offer)
        else:
            db.execute("UPDATE offers SET body = ? WHERE interaction = ?", (body, *offer))
    db.execute("DELETE FROM rows WHERE campaign = ?", (campaign,))
    for (kind, key), row in converter.rows().items():
        saving.write_row(campaign, kind, key, row.last, row.doc, db)
    return True


def _newest_first(db: sqlite3.Connection, campaign: int) -> Iterator[NewEntry]:
    sql = (
        "SELECT number, body, undo, kind, actor, caster, audience, target FROM entries"
        " WHERE campaign = ? AND number < ? ORDER BY number DESC"
    )
    before = 2**62
    while True:
        with closing(db.execute(sql, (campaign, before))) as found:
            chunk = chunks.take(found, lambda row: len(row[1]) + len(row[2] or b""))
        if not chunk:
            return
        for before, body, undo, *header in chunk:
            yield NewEntry(before, Header(*header), body, undo)
