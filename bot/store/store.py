"""Campaigns: finding, loading, caching and committing them."""

import asyncio
import sqlite3
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from msgspec import structs

from bot.store import database
from bot.store.draft import Draft, Kind, NewEntry, Snapshot
from bot.store.errors import Stale, Unavailable
from bot.store.writer import Work, Writer

T = TypeVar("T")

CHANNELS = Kind("channel", bool)  # The schema lets a channel be in one campaign only.
CACHED_CAMPAIGNS = 1_000
CACHED_CHANNELS = 20_000
MOST_PLACES = 25
UNFINISHED_SECONDS = 24 * 3600


class Store:
    """Commands decide on a draft, without a lock. A draft commits only if its campaign has not moved on.

    A commit shows in memory at once, so that the next command can be decided and join the same batch. If
    the write then fails, the campaign is read again from disk and whatever was built on it is Stale.
    """

    def __init__(
        self,
        writing: database.Connection,
        reading: database.Connection,
        kinds: Iterable[Kind[Any]],
        release: Callable[[], None],
    ) -> None:
        self._kinds = {kind.name: kind for kind in kinds}
        self._reading = reading
        self._release = release
        self._cache: OrderedDict[int, Snapshot] = OrderedDict()
        self._channels: dict[int, int | None] = {}
        self._hidden: set[int] = set()
        self.writer = Writer(writing, self._discard)

    @classmethod
    async def open(cls, path: Path, kinds: Iterable[Kind[Any]]) -> Self:
        release = await asyncio.to_thread(database.claim, path)
        return cls(await database.connect(path), await database.connect(path), kinds, release)

    async def close(self) -> None:
        await self._reading.close()
        await self.writer.close()
        self._release()

    async def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return await self._reading.run(work)
        except sqlite3.OperationalError as error:
            raise Unavailable(str(error)) from error

    async def query(self, sql: str, *values: object) -> list[Any]:
        return await self.read(lambda db: db.execute(sql, values).fetchall())

    async def write(self, work: Work) -> None:
        await asyncio.shield(self.writer.write(work))

    async def execute(self, sql: str, *values: object) -> list[Any]:
        rows: list[Any] = []

        def work(db: sqlite3.Connection) -> None:
            rows[:] = db.execute(sql, values).fetchall()

        await self.write(work)
        return rows

    def _discard(self, campaign: int) -> None:
        self._cache.pop(campaign, None)
        self._channels = {}

    async def hide(self, campaign: int) -> None:
        """Mark the campaign as deleted. From this call on, nothing can load it or commit to it."""

        def work(db: sqlite3.Connection) -> None:
            db.execute("UPDATE campaigns SET discard_at = 0 WHERE id = ?", (campaign,))
            db.execute("DELETE FROM rows WHERE campaign = ?", (campaign,))

        self._hidden.add(campaign)
        self._discard(campaign)
        try:
            await self.write(work)
        except Exception:
            self._hidden.discard(campaign)
            raise
        self._channels = {}

    async def campaign_in(self, channel: int) -> int | None:
        known = self._channels
        if channel not in known:
            known[channel], snapshot = await self.read(partial(self._find, channel))
            if snapshot and snapshot.id not in self._hidden:
                self._remember(snapshot)
            if len(known) >= CACHED_CHANNELS:
                self._channels = {}
        return known[channel]

    def _find(self, channel: int, db: sqlite3.Connection) -> tuple[int | None, Snapshot | None]:
        """The campaign will be wanted next, so it is loaded in the same hop."""
        row = db.execute("SELECT campaign FROM rows WHERE kind = 'channel' AND key = ?", (str(channel),)).fetchone()
        if row is None:
            return None, None
        return row[0], None if row[0] in self._cache else self._load(row[0], db)

    async def draft(self, campaign: int) -> Draft | None:
        snapshot = self._cache.get(campaign)
        if snapshot is None:
            snapshot = await self.read(partial(self._load, campaign))
            if snapshot is None or campaign in self._hidden:
                return None
            snapshot = self._remember(snapshot)
        self._cache.move_to_end(campaign)
        return Draft(snapshot, self._kinds)

    def _load(self, campaign: int, db: sqlite3.Connection) -> Snapshot | None:
        with database.transaction(db, "DEFERRED"):
            head = db.execute(
                "SELECT guild, (SELECT max(number) FROM entries WHERE campaign = ?1) FROM campaigns"
                " WHERE id = ?1 AND discard_at IS NULL",
                (campaign,),
            ).fetchone()
            if head is None:
                return None
            snapshot = Snapshot(campaign, head[0], {}, {}, head[1] + 1)
            for kind, key, last, doc in db.execute(
                "SELECT kind, key, last, doc FROM rows WHERE campaign = ?", (campaign,)
            ):
                snapshot.rows.setdefault(kind, {})[key] = self._kinds[kind].decode(doc)
                snapshot.last[kind, key] = last
            places = db.execute("SELECT channel, linked FROM places WHERE campaign = ? ORDER BY since", (campaign,))
            snapshot.places.update(places)
            snapshot.gone.update(
                row[0] for row in db.execute("SELECT channel FROM gone WHERE campaign = ?", (campaign,))
            )
        return snapshot

    async def peek(self, guild: int, kind: Kind[T], key: str | None = None) -> dict[int, dict[str, T]]:
        """One kind of row, or one row, from each campaign of a server, without loading any into the cache."""

        def work(db: sqlite3.Connection) -> dict[int, dict[str, T]]:
            found: dict[int, dict[str, T]] = {}
            for campaign, name, doc in db.execute(
                "SELECT id, key, doc FROM campaigns JOIN rows ON campaign = id"
                " WHERE guild = ? AND kind = ? AND key = ifnull(?, key) ORDER BY id",
                (guild, kind.name, key),
            ):
                found.setdefault(campaign, {})[name] = kind.decode(doc)
            return found

        return await self.read(work)

    def _remember(self, snapshot: Snapshot) -> Snapshot:
        if len(self._cache) >= CACHED_CAMPAIGNS:
            saved = (old.id for old in self._cache.values() if old.saving is None or old.saving.done())
            self._cache.pop(next(saved, 0), None)
        return self._cache.setdefault(snapshot.id, snapshot)

    async def create(self, guild: int) -> Draft:
        """An empty campaign. Nothing can find it until its first commit, and without one it is swept away."""
        expiry = int(time.time()) + UNFINISHED_SECONDS
        [(campaign,)] = await self.execute(
            "INSERT INTO campaigns (guild, discard_at) VALUES (?, ?) RETURNING id", guild, expiry
        )
        return Draft(Snapshot(campaign, guild, {}, {}, 1), self._kinds)

    async def settled(self, draft: Draft) -> None:
        """Wait until all that the draft started from is on disk. Raises Stale if it never will be."""
        saving = draft.base.saving
        if saving is not None:
            if not saving.done():
                with suppress(Exception):
                    await asyncio.shield(saving)
            if saving.exception():
                raise Stale

    async def commit(self, drafts: Sequence[Draft]) -> None:
        """Write the drafts in one transaction, and return when it is on disk."""
        if any(draft.base.rows and self._cache.get(draft.base.id) is not draft.base for draft in drafts):
            raise Stale
        saving = self.writer.write(partial(_save, drafts), frozenset(draft.base.id for draft in drafts))
        for draft in drafts:
            base = draft.base
            for address, (last, doc) in draft.written.items():
                if doc is None:
                    base.last.pop(address, None)
                else:
                    base.last[address] = last
            if draft.moved_to:
                _move(base.places, *draft.moved_to)
            for channel in _newly_linked(draft):  # A thread that starts its own campaign leaves its parent's.
                for other in self._cache.values():
                    if other.id != base.id:
                        other.places.pop(channel, None)
            self._cache.pop(base.id, None)
            self._remember(
                Snapshot(base.id, base.guild, draft.rows, base.last, draft.next_number, base.places, base.gone, saving)
            )
        await asyncio.shield(saving)
        if any(draft.rows.get(CHANNELS.name) is not draft.base.rows.get(CHANNELS.name) for draft in drafts):
            self._channels = {}


def _move(places: dict[int, int], channel: int, linked: int) -> None:
    places.pop(channel, None)
    places[channel] = linked
    if len(places) > MOST_PLACES:
        del places[next(iter(places))]


def _newly_linked(draft: Draft) -> list[int]:
    return [int(key) for (kind, key), (_, doc) in draft.written.items() if kind == CHANNELS.name and doc]


def _save_places(draft: Draft, db: sqlite3.Connection) -> None:
    campaign = draft.base.id
    for channel in _newly_linked(draft):
        db.execute("DELETE FROM places WHERE channel = ? AND campaign != ?", (channel, campaign))
    if draft.moved_to:
        db.execute("REPLACE INTO places VALUES (?, ?, ?, ?)", (campaign, *draft.moved_to, draft.next_number - 1))
        db.execute(
            "DELETE FROM places WHERE campaign = ?1 AND since <="
            " (SELECT since FROM places WHERE campaign = ?1 ORDER BY since DESC LIMIT 1 OFFSET ?2)",
            (campaign, MOST_PLACES),
        )


def _save(drafts: Sequence[Draft], db: sqlite3.Connection) -> None:
    for draft in drafts:
        campaign = draft.base.id
        if not draft.base.rows:
            db.execute("UPDATE campaigns SET discard_at = NULL WHERE id = ?", (campaign,))
        insert_entries(campaign, draft.entries, draft.people, db)
        _save_places(draft, db)
        for number in draft.outdated:
            db.execute(
                "UPDATE posts SET changed_by = ?"
                " WHERE entry = (SELECT id FROM entries WHERE campaign = ? AND number = ?)",
                (draft.next_number - 1, campaign, number),
            )
        for (kind, key), (last, doc) in draft.written.items():
            if doc is None:
                db.execute("DELETE FROM rows WHERE campaign = ? AND kind = ? AND key = ?", (campaign, kind, key))
            else:
                db.execute(
                    "INSERT INTO rows VALUES (?, ?, ?, ?, ?)"
                    " ON CONFLICT (campaign, kind, key) DO UPDATE SET last = excluded.last, doc = excluded.doc",
                    (campaign, kind, key, last, doc),
                )


def insert_entries(campaign: int, entries: Iterable[NewEntry], people: Iterable[int], db: sqlite3.Connection) -> None:
    for entry in entries:
        cursor = db.execute(
            "INSERT INTO entries (campaign, number, interaction, kind, actor, caster, audience, target, body, undo)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (campaign, entry.number, entry.interaction, *structs.astuple(entry.header), entry.body, entry.undo),
        )
        if entry.channel:
            db.execute("INSERT INTO posts (entry, channel) VALUES (?, ?)", (cursor.lastrowid, entry.channel))
    for user in people:
        db.execute("INSERT OR IGNORE INTO people VALUES (?, ?)", (campaign, user))
