"""Reading one campaign's log as a draft sees it, and the offers made in it."""

import sqlite3
import time
from collections.abc import AsyncIterator, Collection
from contextlib import closing
from functools import partial

from msgspec import Struct, json

from bot.store import chunks
from bot.store.draft import Draft, RowChange, pack, read_changes
from bot.store.store import Store

MOST_ROWS = 50
RECENT = 2_000  # How far back a search that no index serves will look.
OFFERS_EACH = 25  # A user's newer offers in a campaign push out their older ones.
LARGE_OFFERS, LARGE_BYTES = 5, 4096  # Likewise for a campaign's previews of files, whoever they are for.

_UNDONE = """(SELECT m.kind = 'undo' FROM entries m INDEXED BY entries_by_target WHERE m.campaign = e.campaign
    AND m.target = e.number AND m.kind IN ('undo', 'redo') ORDER BY m.number DESC LIMIT 1) IS 1"""
_IN_FORCE = f"kind NOT IN ('undo', 'redo') AND NOT {_UNDONE}"
_NEWEST_FIRST = "ORDER BY abs(interaction) DESC"  # An offer under a post has its command's id, negated.


class Logged(Struct):
    number: int
    body: bytes
    undo: bytes | None
    undone: bool

    @property
    def changes(self) -> list[RowChange]:
        return read_changes(self.undo) if self.undo else []


def _mark(kind: str, key: str) -> bytes:
    """Return the bytes with which a change to this row begins in an entry's undo data."""
    return pack(kind) + pack(key)


def _keep_offer(interaction: int, campaign: int, user: int, body: bytes, db: sqlite3.Connection) -> None:
    sql = "INSERT OR IGNORE INTO offers SELECT ?, id, ?, ?, ? FROM campaigns WHERE id = ?"
    db.execute(sql, (interaction, user, int(time.time()), body, campaign))
    for alike, value, most in ("user = ?", user, OFFERS_EACH), ("length(body) > ?", LARGE_BYTES, LARGE_OFFERS):
        older = f"SELECT interaction FROM offers WHERE campaign = ? AND {alike} {_NEWEST_FIRST} LIMIT -1 OFFSET ?"
        db.execute(f"DELETE FROM offers WHERE interaction IN ({older})", (campaign, value, most))


class Log:
    def __init__(self, store: Store, draft: Draft) -> None:
        self._store = store
        self._draft = draft
        self._campaign = draft.base.id

    async def _select(self, where: str, *values: object, index: str = "", chunk: bool = False) -> list[Logged]:
        def work(db: sqlite3.Connection) -> list[Logged]:
            with closing(db.execute(sql, (self._campaign, self._draft.base.next_number, *values))) as rows:
                found = (Logged(*row) for row in rows)
                return chunks.take(found, lambda each: len(each.body) + len(each.undo or b"")) if chunk else list(found)

        await self._store.wait_until_saved(self._draft)
        by = f"INDEXED BY {index}" if index else ""
        # The + stops SQLite from seeking by that bound in place of the caller's.
        sql = f"SELECT number, body, undo, {_UNDONE} FROM entries e {by} WHERE campaign = ? AND +number < ? AND {where}"
        return await self._store.read(work)

    async def with_sequels(self, numbers: Collection[int]) -> list[Logged]:
        """Return these entries, and those that undo, redo, refund, amend or apply them, oldest first."""
        asked = "SELECT value FROM json_each(?3)"
        sequels = f"SELECT number FROM entries INDEXED BY entries_by_target WHERE campaign = ?1 AND target IN ({asked})"
        listed = json.encode(list(numbers)).decode()
        return await self._select(f"number IN ({asked} UNION {sequels}) ORDER BY number", listed)

    async def page(self, before: int, count: int, caster: int = 0, audience: int = 0) -> list[Logged]:
        """Return entries before this one, newest first. With a caster, only theirs that the audience may see."""
        if not caster:
            return await self._select("number < ? ORDER BY number DESC LIMIT ?", before, count)
        newest = "WHERE campaign = ?1 AND caster = ?3 AND number < ?4 AND audience & ?5 ORDER BY number DESC LIMIT ?6"
        own, touched = (
            f"SELECT * FROM (SELECT number FROM {table} {newest})"
            for table in ("entries INDEXED BY entries_by_caster", "touches")
        )
        before = min(before, self._draft.base.next_number)
        return await self._select(
            f"number IN ({own} UNION {touched}) ORDER BY number DESC LIMIT ?6", caster, before, audience, count
        )

    async def latest(self, *, caster: int = 0, actor: int = 0, kind: str = "") -> Logged | None:
        """Return the newest entry that has not been undone, and is not itself an undo or an erasure."""
        where = f"? IN (0, actor) AND ? IN ('', kind) AND kind != 'erase' AND {_IN_FORCE} ORDER BY number DESC LIMIT 1"
        if caster:
            found = await self._select(f"caster = ? AND {where}", caster, actor, kind, index="entries_by_caster")
        else:
            found = await self._select(f"number > ? AND {where}", self._draft.base.next_number - RECENT, actor, kind)
        return next(iter(found), None)

    async def newest_of(self, caster: int, kinds: Collection[str], count: int, within: int) -> list[bytes]:
        """Return the bodies of the newest entries of these kinds, among the caster's latest `within`."""
        await self._store.wait_until_saved(self._draft)
        rows = await self._store.query(
            "SELECT body FROM (SELECT id FROM entries INDEXED BY entries_by_caster"
            " WHERE campaign = ? AND caster = ? AND number < ? ORDER BY number DESC LIMIT ?)"
            " CROSS JOIN entries USING (id) WHERE kind IN (SELECT value FROM json_each(?))"
            " ORDER BY number DESC LIMIT ?",
            *(self._campaign, caster, self._draft.base.next_number, within, json.encode(list(kinds)).decode(), count),
        )
        return [body for (body,) in rows]

    async def touching(self, changes: list[RowChange], after: int, count: int) -> list[int]:
        """Return the newest entries since `after` that changed one of these rows, and have not been undone."""
        found = await self._select(
            f"number > ? AND ({' OR '.join(['instr(undo, ?)'] * len(changes[:MOST_ROWS]))}) AND {_IN_FORCE}"
            " ORDER BY number DESC LIMIT ?",
            max(after, self._draft.base.next_number - RECENT),
            *(_mark(change.kind, change.key) for change in changes[:MOST_ROWS]),
            count,
        )
        return [entry.number for entry in found]

    def is_recent(self, number: int) -> bool:
        return number >= self._draft.base.next_number - RECENT

    async def stuck(self, since: int) -> set[int]:
        """Return the entries in force from `since` on that could not be undone, even after every later one that can."""
        last, stuck, before = dict(self._draft.base.last), set(), self._draft.base.next_number
        where = f"number >= ? AND number < ? AND {_IN_FORCE} ORDER BY number DESC"
        while chunk := await self._select(where, since, before, chunk=True):
            for logged in chunk:
                changes, before = self._draft.binding(logged.changes), logged.number
                now = [(each, last.get((each.kind, each.key), 0)) for each in changes]
                if logged.undo and all(each.is_latest(number) for each, number in now):
                    last.update({(each.kind, each.key): each.last_before(number) for each, number in now})
                else:
                    stuck.add(logged.number)
        return stuck

    async def chunks(self) -> AsyncIterator[list[Logged]]:
        """Return the whole log, oldest first."""
        after = 0
        while chunk := await self._select("number > ? ORDER BY number", after, chunk=True):
            after = chunk[-1].number
            yield chunk

    async def keep_offer(self, interaction: int, user: int, body: bytes) -> None:
        await self._store.write(partial(_keep_offer, interaction, self._campaign, user, body))

    async def has_acted(self, interaction: int) -> bool:
        """Return whether an entry has been made under this key."""
        await self._store.wait_until_saved(self._draft)
        return bool(await self._store.query("SELECT 1 FROM entries WHERE interaction = ?", interaction))

    async def drop_offer(self, interaction: int, user: int) -> None:
        sql = "DELETE FROM offers WHERE interaction = ? AND campaign = ? AND user = ?"
        await self._store.execute(sql, interaction, self._campaign, user)

    async def offer(self, interaction: int, user: int) -> tuple[bytes, bool] | None:
        """Return what was offered to this user, and whether they have taken it up."""
        await self._store.wait_until_saved(self._draft)
        rows = await self._store.query(
            "SELECT body, EXISTS (SELECT 1 FROM entries WHERE interaction = ?1) FROM offers"
            " WHERE interaction = ?1 AND campaign = ?2 AND user = ?3",
            interaction,
            self._campaign,
            user,
        )
        return (rows[0][0], bool(rows[0][1])) if rows else None
