"""The SQLite file: opening, locking, migrating and copying it."""

import errno
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store import converting, disk, progress
from bot.store.converting import Convert
from bot.store.errors import Damaged, InUse, Unavailable, Unusable

T = TypeVar("T")
Finish = Callable[[sqlite3.Connection], object]

log = logging.getLogger(__name__)

APPLICATION_ID = 0x5370656C  # "Spel"
BUSY_SECONDS = 1.0  # Discord wants an answer in three.
PRAGMAS = "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"
COPY_PAGES = 512

_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


class Connection(aiosqlite.Connection):
    """An aiosqlite connection that can run many statements in one hop to its thread: hops are the cost."""

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result


async def connect(path: Path) -> Connection:
    connection = Connection(lambda: _open(path), iter_chunk_size=64)
    await connection
    return connection


def _open(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        for pragma in PRAGMAS:
            db.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        db.close()
        raise
    return db


def is_locked(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


@contextmanager
def explained(problem: str) -> Iterator[None]:
    """Raise a fault as Unavailable if it may pass by itself, and as Unusable if it needs a person."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if is_damage(error):
            raise Damaged(str(error)) from error
        if name == "SQLITE_INTERRUPT":
            raise Unavailable(f"{problem}: the work was stopped.") from error
        if is_locked(error):
            raise Unavailable(f"{problem}: {error}. Close the other program that is using it.") from error
        if name.startswith(("SQLITE_FULL", "SQLITE_IOERR")) or getattr(error, "errno", 0) in _NO_ROOM:
            raise Unavailable(f"{problem}: {error}. Free some disk space, and try again.") from error
        raise Unusable(f"{problem}: {error}.") from error


@contextmanager
def transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    """Commit the block, or roll it back if it raises."""
    db.execute(f"BEGIN {mode}")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise


def migrations() -> list[str]:
    """Return the scripts that make each format from the one before. Their count is today's format number."""
    scripts = [file for file in files("bot.store").joinpath("migrations").iterdir() if file.name.endswith(".sql")]
    return [file.read_text(encoding="utf-8") for file in sorted(scripts, key=lambda file: file.name)]


@contextmanager
def opened(path: Path) -> Iterator[tuple[sqlite3.Connection, int]]:
    """Give a connection and the file's format number. Refuse a file that is not ours, or is from a newer release."""
    if sqlite3.sqlite_version_info < (3, 35):
        raise Unusable(f"SQLite {sqlite3.sqlite_version} is too old. Use a Python with SQLite 3.35 or later.")
    with explained(f"Cannot use the database {path}"), closing(_open(path)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        if owner != APPLICATION_ID and (owner or version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise Unusable(f"{path} is another program's database. Choose another file.")
        if version > len(migrations()):
            raise Unusable(
                f"{path} is from a newer Spellwright (format {version}; this one reads up to "
                f"{len(migrations())}). It was left untouched. Upgrade Spellwright, or go back to an older copy "
                "with `spellwright restore`."
            )
        yield db, version


def claim(path: Path, convert: Convert | None = None) -> Callable[[], None]:
    """Make the file ready, and keep every other bot from it until the result is called or this process ends.

    A bot decides from what it holds in memory, so two on one file would show stale sheets and repeat posts.
    """
    with explained(f"Cannot use the database {path}"):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        disk.create_private(path)
    with opened(path) as (db, version):  # Leave nothing beside a file that is refused.
        converting.need_released(db, path, version)
        held = lock(path)
    try:
        _migrate(path, convert)
    except BaseException:
        held.close()
        raise
    return held.close


def lock(path: Path) -> sqlite3.Connection:
    """Take the database for this process until the result is closed, or raise InUse.

    The lock is an open transaction on an empty file, since that works on every system and dies with the process.
    """
    file = disk.beside(path.resolve(), "-lock")
    disk.create_private(file)
    held = sqlite3.connect(file, timeout=BUSY_SECONDS, check_same_thread=False)
    try:
        held.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        held.close()
        if is_locked(error):
            raise InUse(f"Another Spellwright is using {path}. Stop it, or give this one its own file.") from None
        raise
    return held


def _migrate(path: Path, convert: Convert | None) -> None:
    """Bring the file up to date, all or nothing, after copying what was there."""
    with opened(path) as (db, version):
        scripts = migrations()
        if not version:
            db.execute("PRAGMA page_size=8192")  # A cast is near a quarter of the usual page, which wastes a tenth.
            db.execute("PRAGMA auto_vacuum=FULL")  # What is deleted goes back to the disk.
            _upgrade(db, path, scripts, 0, None)
        elif version < len(scripts):
            old = path.with_name(f"{path.stem}.format{version}.{int(time.time())}{path.suffix}")
            log.info("Converting %s from format %s to format %s.", path, version, len(scripts))
            copy(db, old)
            try:
                rewritten = _upgrade(db, path, scripts, version, convert)
            except (Unusable, sqlite3.Error):
                old.unlink()  # Nothing has changed, and a host that keeps retrying would fill its disk.
                raise
            log.info("The conversion is done. The old copy is %s, which you can delete once all is well.", old)
            if rewritten:
                _compact(db)
        db.execute("PRAGMA journal_mode=WAL")


def _upgrade(db: sqlite3.Connection, path: Path, scripts: list[str], version: int, convert: Convert | None) -> bool:
    """Run the missing scripts and the conversion in one transaction, and return whether a campaign was rewritten."""
    db.execute("PRAGMA foreign_keys=OFF")  # Or a script that rebuilds a table would empty its dependants.
    db.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts[version:]]))
    rewritten = convert is not None and converting.convert_all(db, version, convert)
    if db.execute("PRAGMA foreign_key_check").fetchone():
        raise Unusable(f"Upgrading {path} would leave it damaged, so it was left as it was.")
    db.execute(f"PRAGMA application_id={APPLICATION_ID}")
    db.execute(f"PRAGMA user_version={len(scripts)}")
    db.commit()
    return rewritten


def _compact(db: sqlite3.Connection) -> None:
    """Repack the pages that rewriting left part empty. With no room to do so, the file still works."""
    try:
        with progress.job("Compacting the database"):
            db.executescript("PRAGMA wal_checkpoint(TRUNCATE); PRAGMA auto_vacuum=FULL; VACUUM")
    except sqlite3.OperationalError as error:
        log.warning("The database is upgraded, but could not be compacted: %s", error)


def copy(db: sqlite3.Connection, target: Path, finish: Finish | None = None) -> None:
    """Copy the database as it is at this moment, while others go on writing to it.

    `finish` may edit or check the copy. The copy takes the target's name only after that, and when it is whole.
    """
    with explained(f"Cannot write the copy {target}"), disk.writing(target) as partial, closing(_open(partial)) as new:
        with transaction(db, "DEFERRED"):  # Or each write to the database would start the copy again.
            (pages,) = db.execute("PRAGMA page_count").fetchone()
            with progress.job("Copying the database", pages) as advance:

                def step(*_: int) -> None:
                    disk.sync(partial)  # One long sync at the end would keep the bot's commits waiting for the disk.
                    advance(COPY_PAGES)

                db.backup(new, pages=COPY_PAGES, progress=step)
        new.execute("PRAGMA journal_mode=DELETE")
        if finish:
            finish(new)


def backup(path: Path, target: Path, finish: Finish | None = None) -> None:
    """Copy the database to a new file, whether or not the bot is running."""
    if not path.is_file():
        raise Unusable(f"There is no database at {path}. Set SPELLWRIGHT_DB to the file that the bot uses.")
    if target.exists():
        raise Unusable(f"{target} exists already. Choose another name.")
    if not target.parent.is_dir():
        raise Unusable(f"There is no folder {target.parent}. Make it first.")
    with opened(path) as (db, _):
        copy(db, target, finish)
