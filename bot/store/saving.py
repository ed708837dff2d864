"""The statements that a commit is made of."""

import sqlite3
import time
from collections.abc import Iterable, Sequence

from bot.store.draft import MOST_PLACES, Draft, NewEntry
from bot.store.errors import Unavailable


def save(drafts: Sequence[Draft], db: sqlite3.Connection) -> None:
    """Write all that the drafts have changed, within the caller's transaction."""
    for draft in drafts:
        campaign = draft.base.id
        if draft.base.unfinished:
            finish = "UPDATE campaigns SET discard_at = NULL WHERE id = ? AND discard_at > 0"
            if not db.execute(finish, (campaign,)).rowcount:
                raise Unavailable("the campaign took too long to make, and was swept away")
        insert_entries(campaign, draft.entries, draft.people - draft.base.people, db)
        for (kind, key), (last, doc) in draft.written.items():
            write_row(campaign, kind, key, last, doc, db)
        _save_places(draft, db)
        for number in draft.outdated:
            db.execute(
                "UPDATE posts SET changed_by = ?"
                " WHERE entry = (SELECT id FROM entries WHERE campaign = ? AND number = ?)",
                (draft.next_number - 1, campaign, number),
            )
        if draft.forgotten:
            db.execute("DELETE FROM offers WHERE campaign = ? AND user = ?", (campaign, draft.forgotten))
            db.execute("DELETE FROM people WHERE campaign = ? AND user = ?", (campaign, draft.forgotten))
            note_erasure(db)


def note_erasure(db: sqlite3.Connection) -> None:
    """Record that something was erased now, so that the automatic backups that still hold it are dropped."""
    db.execute("INSERT OR IGNORE INTO erasures VALUES (?)", (time.time(),))


def write_row(campaign: int, kind: str, key: str, last: int, doc: bytes | None, db: sqlite3.Connection) -> None:
    """Insert or replace a row, or delete it if there is no document."""
    if doc is None:
        db.execute("DELETE FROM rows WHERE campaign = ? AND kind = ? AND key = ?", (campaign, kind, key))
    else:
        db.execute(
            "INSERT INTO rows VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (campaign, kind, key) DO UPDATE SET last = excluded.last, doc = excluded.doc",
            (campaign, kind, key, last, doc),
        )


def insert_entries(campaign: int, entries: Iterable[NewEntry], people: Iterable[int], db: sqlite3.Connection) -> None:
    """Append entries to the log, with the posts that they are owed and the people whom they name."""
    for entry in entries:
        header = entry.header
        cursor = db.execute(
            "INSERT INTO entries (campaign, number, interaction, kind, actor, caster, audience, target, body, undo)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (campaign, entry.number, entry.interaction, *header.columns(), entry.body, entry.undo),
        )
        for caster in header.touched:
            db.execute("REPLACE INTO touches VALUES (?, ?, ?, ?)", (campaign, caster, entry.number, header.touched_to))
        if entry.channel:
            db.execute("INSERT INTO posts (entry, channel) VALUES (?, ?)", (cursor.lastrowid, entry.channel))
    for user in people:
        db.execute("INSERT OR IGNORE INTO people VALUES (?, ?)", (campaign, user))


def _save_places(draft: Draft, db: sqlite3.Connection) -> None:
    campaign = draft.base.id
    for channel in draft.newly_linked() if draft.relinks() else ():
        db.execute("DELETE FROM places WHERE channel = ? AND campaign != ?", (channel, campaign))
    if draft.moved_to:
        db.execute("REPLACE INTO places VALUES (?, ?, ?, ?)", (campaign, *draft.moved_to, draft.next_number - 1))
        db.execute(
            "DELETE FROM places WHERE campaign = ?1 AND since <="
            " (SELECT since FROM places WHERE campaign = ?1 ORDER BY since DESC LIMIT 1 OFFSET ?2)",
            (campaign, MOST_PLACES),
        )
