"""Batched, durable writes: commands that arrive together share one commit and one sync."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct

from bot.store.database import BUSY_SECONDS, Connection, is_damage, is_locked, transaction
from bot.store.errors import ChannelTaken, Damaged, DiskFault, Replayed, Stale, Unavailable

Write = Callable[[sqlite3.Connection], object]

LAZY_SECONDS = 1.0
SCRUB_SECONDS = 0.05
GATHER_SECONDS = 0.002  # In a crowd, a commit waits this long for company.


class _Job(Struct):
    work: Write
    campaigns: frozenset[int]  # Each job is built on the earlier jobs of these campaigns.
    done: asyncio.Future[None]


class CommitQueue:
    def __init__(self, connection: Connection, discard: Callable[[int], object]) -> None:
        """Queue writes to this connection. `discard` is told at once of each campaign whose write failed."""
        self._connection = connection
        self._discard = discard
        self._queue: list[_Job] = []
        self._lazy: list[Write] = []
        self._alarm: asyncio.TimerHandle | None = None
        self._task: asyncio.Task[None] | None = None
        self._closed = False
        self._crowded = False
        self.on_disk_fault: Callable[[], object] = lambda: None  # Called when the disk refuses a write.

    def write(self, work: Write, campaigns: frozenset[int] = frozenset()) -> asyncio.Future[None]:
        """Queue work, and return a future that is done when all of the work is on disk, or none of it is."""
        if self._closed:
            raise Unavailable("the database is closed")
        job = _Job(work, campaigns, asyncio.get_running_loop().create_future())
        self._queue.append(job)
        self._start()
        return job.done

    def write_later(self, work: Write) -> None:
        """Queue work that a crash may lose. It joins the next commit, or goes alone in a moment."""
        self._lazy.append(work)
        if self._alarm is None and not self._closed:
            self._alarm = asyncio.get_running_loop().call_later(LAZY_SECONDS, self._flush_lazy)

    def is_idle(self) -> bool:
        return not self._lazy and self._task is None

    def _flush_lazy(self) -> None:
        self._alarm = None
        if self._lazy:
            self._start()

    async def checkpoint(self) -> None:
        """Move what is committed from the write-ahead log into the file, so that the log can start again."""
        try:
            await self._connection.run(lambda db: db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall())
        except sqlite3.OperationalError as error:
            raise Unavailable(str(error)) from error

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted text would linger. If that cannot be done now, it waits."""
        with suppress(sqlite3.OperationalError):
            await self._connection.run(_truncate_log)

    async def close(self) -> None:
        self._closed = True
        if self._alarm:
            self._alarm.cancel()
        await self._start()
        await self._connection.close()

    def _start(self) -> asyncio.Task[None]:
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return self._task

    async def _drain(self) -> None:
        try:
            while True:
                if self._crowded:
                    await asyncio.sleep(GATHER_SECONDS)
                batch, self._queue = self._queue, []
                lazy, self._lazy = self._lazy, []
                errors, lazy_saved = await self._connection.run(partial(_commit, batch, lazy))
                if not lazy_saved:
                    self._lazy[:0] = lazy
                self._crowded = len(batch) + len(self._queue) > 1
                self._finish(batch, errors)
                if not self._queue:
                    return
        finally:
            self._task = None

    def _finish(self, batch: list[_Job], errors: list[Exception | None]) -> None:
        """Wake each job's caller, and fail as Stale the waiting jobs that were built on one that failed."""
        failed: set[int] = set()
        for job, error in zip(batch, errors, strict=True):
            if error is None:
                job.done.set_result(None)
            else:
                job.done.set_exception(error)
                failed |= job.campaigns
                if isinstance(error, DiskFault):
                    self.on_disk_fault()
        if failed:
            waiting, self._queue = self._queue, []
            for job in waiting:
                if job.campaigns & failed:
                    job.done.set_exception(Stale())
                    failed |= job.campaigns
                else:
                    self._queue.append(job)
            for campaign in failed:
                self._discard(campaign)


def _truncate_log(db: sqlite3.Connection) -> None:
    """Empty the write-ahead log, or soon give up: commits wait while it waits for a reader, such as a backup."""
    db.execute(f"PRAGMA busy_timeout={int(1000 * SCRUB_SECONDS)}")
    try:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    finally:
        db.execute(f"PRAGMA busy_timeout={int(1000 * BUSY_SECONDS)}")


def _commit(batch: list[_Job], lazy: list[Write], db: sqlite3.Connection) -> tuple[list[Exception | None], bool]:
    """Commit the batch, and return each job's error and whether the lazy work was saved.

    If the batch fails, each job is tried alone, so that one failure takes no other with it.
    """
    error = _attempt(db, [*lazy, *(job.work for job in batch)])
    if error is None:
        return [None] * len(batch), True
    if is_locked(error):
        return [explain(error) for _ in batch], False
    errors: list[Exception | None] = []
    failed: set[int] = set()
    for job in batch:
        error = Stale() if job.campaigns & failed else _attempt(db, [job.work])
        errors.append(error and explain(error))
        if error:
            failed |= job.campaigns
    return errors, _attempt(db, lazy) is None


def _attempt(db: sqlite3.Connection, works: list[Write]) -> Exception | None:
    try:
        if works:
            with transaction(db):
                for work in works:
                    work(db)
    except Exception as error:
        return error
    return None


def explain(error: Exception) -> Exception:
    """Return the store's own error for one of SQLite's, or the same error if it has none."""
    if is_damage(error):
        return Damaged(str(error))
    if isinstance(error, sqlite3.OperationalError):
        return Unavailable(str(error)) if is_locked(error) else DiskFault(str(error))
    if isinstance(error, sqlite3.IntegrityError):
        for column, meaning in ("entries.interaction", Replayed), ("rows.key", ChannelTaken), ("entries.number", Stale):
            if column in str(error):
                return meaning()
    return error
