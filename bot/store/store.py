"""Campaigns: finding, loading, caching and committing them."""

import asyncio
import sqlite3
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, Self, TypeVar

from bot.store import chunks, database, saving
from bot.store.commitqueue import CommitQueue, explain
from bot.store.converting import Convert
from bot.store.draft import CHANNELS as CHANNELS
from bot.store.draft import Draft, Kind, Snapshot
from bot.store.errors import Stale
from bot.store.turns import Turns

T = TypeVar("T")
_Undecoded = tuple[Snapshot, list[tuple[str, str, int, bytes]]]  # A campaign, and its rows as they are stored.

CACHED_CAMPAIGNS = 800
KEPT_MEMOS = 120  # Campaigns. A memo serves the next few taps or keystrokes, and is as large as the campaign.
CACHED_CHANNELS = 20_000
UNFINISHED_SECONDS = 3600


class Store:
    """Loads, caches and commits campaigns. Commands decide on a draft, without a lock.

    A draft commits only if its campaign has not moved on. A commit shows in memory at once, so that the next command
    can be decided and join the same batch. If the write then fails, the campaign is read again from disk, and
    whatever was built on it is Stale.
    """

    def __init__(
        self,
        path: Path,
        writing: database.Connection,
        reading: database.Connection,
        kinds: Iterable[Kind[Any]],
        release: Callable[[], None],
    ) -> None:
        self.path = path
        self._kinds = {kind.name: kind for kind in kinds}
        self._reading = reading
        self._release = release
        self._cache: OrderedDict[int, Snapshot] = OrderedDict()
        self._with_memos: OrderedDict[int, None] = OrderedDict()
        self._channels: dict[int, int | None] = {}
        self._hidden: set[int] = set()
        self.doomed: set[int] = set()  # Campaigns whose server the bot has left, and that nobody has used since.
        self.backup_days = 0  # How long automatic backups may keep what is erased. It is 0 if none are taken.
        self.on_change: Callable[[int], object] = lambda _: None  # Told of each campaign that is changed or deleted.
        self.turns = Turns()
        self.commits = CommitQueue(writing, self._discard)

    @classmethod
    async def open(cls, path: Path, kinds: Iterable[Kind[Any]], convert: Convert | None = None) -> Self:
        """Open the file, making it if need be. `convert` is used on each campaign of a file in an older format."""
        release = await asyncio.to_thread(database.claim, path, convert)
        return cls(path, await database.connect(path), await database.connect(path), kinds, release)

    async def close(self) -> None:
        await self._reading.close()
        await self.commits.close()
        self._release()

    async def read(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do work on the reading connection's thread. It sees only what is on disk."""
        try:
            return await self._reading.run(work)
        except sqlite3.DatabaseError as error:
            raise explain(error) from error

    async def query(self, sql: str, *values: object) -> list[Any]:
        return await self.read(lambda db: db.execute(sql, values).fetchall())

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do work in a transaction, and return its result once that is on disk."""
        results: list[T] = []  # Work is done again if its batch fails.
        await asyncio.shield(self.commits.write(lambda db: results.append(work(db))))
        return results[-1]

    async def execute(self, sql: str, *values: object) -> list[Any]:
        return await self.write(lambda db: db.execute(sql, values).fetchall())

    def _discard(self, campaign: int) -> None:
        self._cache.pop(campaign, None)
        self._channels = {}

    async def hide(self, campaign: int) -> None:
        """Mark the campaign as deleted. From this call on, nothing can load it or commit to it."""

        def work(db: sqlite3.Connection) -> None:
            db.execute("UPDATE campaigns SET discard_at = 0 WHERE id = ?", (campaign,))
            db.execute("DELETE FROM rows WHERE campaign = ? AND kind = 'channel'", (campaign,))
            saving.note_erasure(db)

        self._hidden.add(campaign)
        self._discard(campaign)
        try:
            await self.write(work)
        except Exception:
            self._hidden.discard(campaign)
            raise
        self._channels = {}
        self.on_change(campaign)

    async def campaign_in(self, channel: int) -> int | None:
        """Return the id of the campaign that this channel is linked to, if any."""
        known = self._channels
        if channel not in known:
            known[channel], stored = await self.read(partial(self._find, channel))
            await self._decode(stored)
            if len(known) >= CACHED_CHANNELS:
                self._channels = {}
        return known[channel]

    def _find(self, channel: int, db: sqlite3.Connection) -> tuple[int | None, _Undecoded | None]:
        """Return the channel's campaign and, unless it is cached, its stored rows, which will be wanted next."""
        row = db.execute("SELECT campaign FROM rows WHERE kind = 'channel' AND key = ?", (str(channel),)).fetchone()
        if row is None:
            return None, None
        return row[0], None if row[0] in self._cache else _fetch(row[0], db)

    async def draft(self, campaign: int) -> Draft | None:
        """Return a new draft of the campaign, or None if there is no such campaign."""
        snapshot = self._cache.get(campaign) or await self._decode(await self.read(partial(_fetch, campaign)))
        if snapshot is None:
            return None
        self._cache.move_to_end(campaign)
        self._with_memos[campaign] = self._with_memos.pop(campaign, None)
        if len(self._with_memos) > KEPT_MEMOS and (idle := self._cache.get(self._with_memos.popitem(last=False)[0])):
            idle.memo = {}
        return Draft(snapshot, self._kinds)

    async def _decode(self, stored: _Undecoded | None) -> Snapshot | None:
        if stored is None:
            return None
        snapshot, rows = stored
        async for kind, key, last, doc in chunks.paced(rows):
            snapshot.rows.setdefault(kind, {})[key] = self._kinds[kind].decode(doc)
            snapshot.last[kind, key] = last
        return None if snapshot.id in self._hidden else self._add_to_cache(snapshot)

    async def peek(self, guild: int, kind: Kind[T], key: str | None = None) -> dict[int, dict[str, T]]:
        """Return one kind of row, or one row, from each campaign of a server, without caching any campaign."""

        def work(db: sqlite3.Connection) -> dict[int, dict[str, T]]:
            found: dict[int, dict[str, T]] = {}
            for campaign, name, doc in db.execute(
                "SELECT id, key, doc FROM campaigns JOIN rows ON campaign = id"
                " WHERE guild = ? AND discard_at IS NULL AND kind = ? AND key = ifnull(?, key) ORDER BY id",
                (guild, kind.name, key),
            ):
                found.setdefault(campaign, {})[name] = kind.decode(doc)
            return found

        return await self.read(work)

    def _add_to_cache(self, snapshot: Snapshot) -> Snapshot:
        if len(self._cache) >= CACHED_CAMPAIGNS:
            saved = (old.id for old in self._cache.values() if old.saving is None or old.saving.done())
            self._cache.pop(next((old for old in saved if not self.turns.contended(old)), 0), None)
        return self._cache.setdefault(snapshot.id, snapshot)

    def blank(self, guild: int, campaign: int = 0) -> Draft:
        """Return an empty campaign that is in memory only."""
        return Draft(Snapshot(campaign, guild, {}, {}, 1, unfinished=True), self._kinds)

    async def create(self, guild: int) -> Draft:
        """Make an empty campaign. Nothing can find it until its first commit, and without one it is swept away."""
        expiry = int(time.time()) + UNFINISHED_SECONDS
        [(campaign,)] = await self.execute(
            "INSERT INTO campaigns (guild, discard_at) VALUES (?, ?) RETURNING id", guild, expiry
        )
        return self.blank(guild, campaign)

    async def wait_until_saved(self, draft: Draft) -> None:
        """Wait until all that the draft started from is on disk. Raises Stale if it never will be."""
        saving = draft.base.saving
        if saving is not None:
            if not saving.done():
                with suppress(Exception):
                    await asyncio.shield(saving)
            if saving.exception():
                raise Stale

    def need_current(self, draft: Draft) -> None:
        """Raise Stale if the campaign has moved on, or it is another's turn to move it."""
        base = draft.base
        if not base.unfinished and (self._cache.get(base.id) is not base or not self.turns.may_commit(base.id)):
            raise Stale

    async def commit(self, drafts: Sequence[Draft]) -> None:
        """Write the drafts in one transaction, and return when it is on disk."""
        for draft in drafts:
            self.need_current(draft)
        for draft in drafts:
            draft.seal()
        done = self.commits.write(partial(saving.save, drafts), frozenset([draft.base.id for draft in drafts]))
        relinks = False
        for draft in drafts:
            if draft.relinks():
                relinks = True
                for channel, other in product(draft.newly_linked(), self._cache.values()):
                    if other is not draft.base:  # A thread that starts its own campaign leaves its parent's.
                        other.places.pop(channel, None)
            self._cache.pop(draft.base.id, None)
            self._add_to_cache(draft.committed(done))
            self.turns.end(draft.base.id)
            self.on_change(draft.base.id)
        await asyncio.shield(done)
        if relinks:
            self._channels = {}


def _fetch(campaign: int, db: sqlite3.Connection) -> _Undecoded | None:
    with database.transaction(db, "DEFERRED"):
        head = db.execute(
            "SELECT guild, (SELECT max(number) FROM entries WHERE campaign = ?1) FROM campaigns"
            " WHERE id = ?1 AND discard_at IS NULL",
            (campaign,),
        ).fetchone()
        if head is None:
            return None
        places = dict(db.execute("SELECT channel, linked FROM places WHERE campaign = ? ORDER BY since", (campaign,)))
        gone = {channel for (channel,) in db.execute("SELECT channel FROM gone WHERE campaign = ?", (campaign,))}
        rows = db.execute("SELECT kind, key, last, doc FROM rows WHERE campaign = ?", (campaign,)).fetchall()
    return Snapshot(campaign, head[0], {}, {}, head[1] + 1, places, gone), rows
