"""Reading one campaign's log as a draft sees it, and the offers made in it."""

import time
from collections.abc import AsyncIterator, Collection
from functools import partial

from msgspec import Struct, json

from bot.store.draft import Change, Draft, NewEntry, read_changes
from bot.store.store import Store, insert_entries

CHUNK = 500  # Entries read or written at a time, so that a long job lets others in between.
MOST_ROWS = 50
RECENT = 2_000  # How far back a search that no index serves will look.

_UNDONE = """(SELECT m.kind = 'undo' FROM entries m INDEXED BY entries_by_target WHERE m.campaign = e.campaign
    AND m.target = e.number AND m.kind IN ('undo', 'redo') ORDER BY m.number DESC LIMIT 1) IS 1"""
_STANDING = f"kind NOT IN ('undo', 'redo') AND NOT {_UNDONE}"


class Logged(Struct):
    number: int
    body: bytes
    undo: bytes | None
    undone: bool

    @property
    def changes(self) -> list[Change]:
        return read_changes(self.undo) if self.undo else []


class Log:
    def __init__(self, store: Store, draft: Draft) -> None:
        self._store = store
        self._draft = draft
        self._campaign = draft.base.id

    async def _select(self, where: str, *values: object, index: str = "") -> list[Logged]:
        await self._store.settled(self._draft)
        by = f"INDEXED BY {index}" if index else ""
        rows = await self._store.query(  # The + stops SQLite from seeking by that bound in place of the caller's.
            f"SELECT number, body, undo, {_UNDONE} FROM entries e {by} WHERE campaign = ? AND +number < ? AND {where}",
            self._campaign,
            self._draft.base.next_number,
            *values,
        )
        return [Logged(*row) for row in rows]

    async def get(self, number: int) -> Logged | None:
        return next(iter(await self._select("number = ?", number)), None)

    async def page(self, before: int, count: int, caster: int = 0, audience: int = 0) -> list[Logged]:
        """Newest first. With a caster, only their entries, and only those that the audience may see."""
        if not caster:
            return await self._select("number < ? ORDER BY number DESC LIMIT ?", before, count)
        where = "caster = ? AND number < ? AND audience & ? ORDER BY number DESC LIMIT ?"
        return await self._select(where, caster, before, audience, count, index="entries_by_caster")

    async def latest(self, *, caster: int = 0, actor: int = 0, kind: str = "") -> Logged | None:
        """The newest standing entry that is not itself an undo."""
        where = f"? IN (0, actor) AND ? IN ('', kind) AND {_STANDING} ORDER BY number DESC LIMIT 1"
        if caster:
            found = await self._select(f"caster = ? AND {where}", caster, actor, kind, index="entries_by_caster")
        else:
            found = await self._select(f"number > ? AND {where}", self._draft.base.next_number - RECENT, actor, kind)
        return next(iter(found), None)

    async def about(self, number: int) -> list[Logged]:
        """The entries that undo, redo, refund or amend this one, oldest first."""
        return await self._select("target = ? ORDER BY number", number, index="entries_by_target")

    async def touching(self, changes: list[Change], after: int, count: int) -> list[int]:
        """The newest standing entries since `after` that changed one of these rows."""
        # Each change in an entry's undo data begins `["kind","key"`.
        rows = [json.encode((change.kind, change.key))[:-1] for change in changes[:MOST_ROWS]]
        found = await self._select(
            f"number > ? AND ({' OR '.join(['instr(undo, ?)'] * len(rows))}) AND {_STANDING}"
            " ORDER BY number DESC LIMIT ?",
            max(after, self._draft.base.next_number - RECENT),
            *rows,
            count,
        )
        return [entry.number for entry in found]

    async def chunks(self) -> AsyncIterator[list[Logged]]:
        for start in range(0, self._draft.base.next_number, CHUNK):
            yield await self._select("number >= ? AND number < ? ORDER BY number", start, start + CHUNK)

    async def extend(self, entries: list[NewEntry], people: Collection[int]) -> None:
        """Fill in the history of a campaign that has not had its first commit."""
        await self._store.write(partial(insert_entries, self._campaign, entries, people))
        self._draft.next_number = entries[-1].number + 1

    async def keep_offer(self, interaction: int, user: int, body: bytes) -> None:
        values = interaction, self._campaign, user, int(time.time()), body
        await self._store.execute("INSERT OR IGNORE INTO offers VALUES (?, ?, ?, ?, ?)", *values)

    async def offer(self, interaction: int, user: int) -> tuple[bytes, bool] | None:
        """What was offered to this user, and whether they have taken it up."""
        await self._store.settled(self._draft)
        rows = await self._store.query(
            "SELECT body, EXISTS (SELECT 1 FROM entries WHERE interaction = ?1) FROM offers"
            " WHERE interaction = ?1 AND campaign = ?2 AND user = ?3",
            interaction,
            self._campaign,
            user,
        )
        return (rows[0][0], bool(rows[0][1])) if rows else None
