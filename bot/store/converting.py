"""Rewriting stored documents for a newer format. The store does the walking, and the rules say what changes."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Protocol

from msgspec import Struct

from bot.store import chunks, saving
from bot.store.draft import Address, Header, NewEntry
from bot.store.errors import Unusable


class Row(Struct):
    last: int  # The latest standing entry that changed it. In an export, 0.
    doc: bytes


Rows = dict[Address, Row]


class Converter(Protocol):
    """Converts one campaign. It is given each entry, then each offer, and last is asked for the rows."""

    def entry(self, entry: NewEntry) -> NewEntry:
        """The new header, body and undo data, packed as the log now is.

        A database gives its entries newest first, since undo data patches a row as its entry left it. An entry with
        None there may still have changed rows. An export gives them oldest first, as JSON, with a blank header only.
        """

    def offer(self, body: bytes) -> bytes | None:
        """The new body, or None to withdraw the offer."""

    def rows(self) -> Rows:
        """All the campaign's rows, to replace those that it had."""


# Takes the old format's number and a campaign's rows. Returns None if that format's documents can be read as they are.
Convert = Callable[[int, Rows], Converter | None]


def convert_all(db: sqlite3.Connection, version: int, convert: Convert) -> bool:
    """Convert every campaign that is not discarded, and return whether any was rewritten.

    Call it within the migration's transaction, after its scripts.
    """
    rewritten = False
    [(trigger,)] = db.execute("SELECT sql FROM sqlite_master WHERE name = 'entries_are_append_only'").fetchall()
    db.execute("DROP TRIGGER entries_are_append_only")
    for (campaign,) in db.execute("SELECT id FROM campaigns WHERE discard_at IS NULL").fetchall():
        try:
            rewritten |= _convert(db, campaign, version, convert)
        except sqlite3.Error:
            raise
        except Exception as error:
            problem = f"Campaign {campaign} cannot be upgraded ({error!r}), so the database was left as it was"
            raise Unusable(f"{problem}. Go back to the earlier release, and report this.") from error
    db.execute(trigger)
    return rewritten


def _convert(db: sqlite3.Connection, campaign: int, version: int, convert: Convert) -> bool:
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
