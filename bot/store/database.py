"""The SQLite file: opening, migrating, copying and checking it."""

import errno
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store.converting import Convert, convert_all
from bot.store.errors import Unavailable, Unusable

T = TypeVar("T")

log = logging.getLogger(__name__)

APPLICATION_ID = 0x5370656C  # "Spel"
BUSY_SECONDS = 1.0  # Discord wants an answer in three.
PRAGMAS = "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"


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


@contextmanager
def _explained(problem: str) -> Iterator[None]:
    """Tell a fault that may pass by itself from one that needs a person."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        disk = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR"))
        if disk or is_locked(error) or getattr(error, "errno", 0) == errno.ENOSPC:
            raise Unavailable(f"{problem}: {error}. Free some disk space, or close what holds the file.") from error
        raise Unusable(f"{problem}: {error}.") from error


def _create_private(path: Path) -> None:
    """Campaigns hold secrets. SQLite gives its -wal and -shm files the same permissions."""
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)


@contextmanager
def transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {mode}")
    try:
        yield
        db.commit()
    except BaseException:
        db.rollback()
        raise


def migrations() -> list[str]:
    scripts = [file for file in files("bot.store").joinpath("migrations").iterdir() if file.name.endswith(".sql")]
    return [file.read_text(encoding="utf-8") for file in sorted(scripts, key=lambda file: file.name)]


@contextmanager
def _opened(path: Path) -> Iterator[tuple[sqlite3.Connection, int]]:
    """The file and its format number, once it is known to be ours and not from a newer release."""
    if sqlite3.sqlite_version_info < (3, 35):
        raise Unusable(f"SQLite {sqlite3.sqlite_version} is too old. Use a Python with SQLite 3.35 or later.")
    with _explained(f"Cannot use the database {path}"), closing(_open(path)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        if owner != APPLICATION_ID and (owner or version or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise Unusable(f"{path} is another program's database. Choose another file.")
        if version > len(migrations()):
            raise Unusable(
                f"{path} is from a newer Spellwright (format {version}; this one reads up to "
                f"{len(migrations())}). It was left untouched. Upgrade Spellwright, or restore a backup."
            )
        yield db, version


def claim(path: Path, convert: Convert | None = None) -> Callable[[], None]:
    """Make the file ready, and keep every other bot from it until the result is called or this process ends.

    A bot decides from what it holds in memory, so two on one file would show stale sheets and repeat posts.
    """
    with _explained(f"Cannot use the database {path}"):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        _create_private(path)
        with _opened(path):  # Leave nothing beside a file that is not ours.
            lock = _lock(path.resolve())
    try:
        _migrate(path, convert)
    except BaseException:
        lock.close()
        raise
    return lock.close


def _lock(path: Path) -> sqlite3.Connection:
    """An open transaction on an empty file: SQLite's lock works on every system, and dies with the process."""
    file = path.with_name(f"{path.name}-lock")
    _create_private(file)
    lock = sqlite3.connect(file, timeout=BUSY_SECONDS, check_same_thread=False)
    try:
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if is_locked(error):
            raise Unusable(f"Another Spellwright is using {path}. Stop it, or give this one its own file.") from None
        raise
    return lock


def _migrate(path: Path, convert: Convert | None) -> None:
    """Bring the file up to date, all or nothing, after copying what was there."""
    with _opened(path) as (db, version):
        scripts = migrations()
        if not version:
            db.execute("PRAGMA page_size=8192")  # A cast is near a quarter of the usual page, which wastes a tenth.
            db.execute("PRAGMA auto_vacuum=FULL")  # What is deleted goes back to the disk.
            _upgrade(db, path, scripts, 0, None)
        elif version < len(scripts):
            copy = path.with_name(f"{path.stem}.format{version}.{int(time.time())}{path.suffix}")
            _copy(db, copy)
            try:
                rewritten = _upgrade(db, path, scripts, version, convert)
            except (Unusable, sqlite3.Error):
                copy.unlink()  # Nothing has changed, and a host that keeps retrying would fill its disk.
                raise
            if rewritten:
                _compact(db)
        db.execute("PRAGMA journal_mode=WAL")


def _upgrade(db: sqlite3.Connection, path: Path, scripts: list[str], version: int, convert: Convert | None) -> bool:
    """Run the missing scripts and the conversion in one transaction, and return whether a campaign was rewritten."""
    db.execute("PRAGMA foreign_keys=OFF")  # Or a script that rebuilds a table would empty its dependants.
    db.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts[version:]]))
    rewritten = convert is not None and convert_all(db, version, convert)
    if db.execute("PRAGMA foreign_key_check").fetchone():
        raise Unusable(f"Upgrading {path} would leave it damaged, so it was left as it was.")
    db.execute(f"PRAGMA application_id={APPLICATION_ID}")
    db.execute(f"PRAGMA user_version={len(scripts)}")
    db.commit()
    return rewritten


def _compact(db: sqlite3.Connection) -> None:
    """Rewritten rows leave their pages part empty. With no room to repack them, the file still works."""
    try:
        db.executescript("PRAGMA wal_checkpoint(TRUNCATE); PRAGMA auto_vacuum=FULL; VACUUM")
    except sqlite3.OperationalError as error:
        log.warning("The database is upgraded, but could not be compacted: %s", error)


def _copy(db: sqlite3.Connection, target: Path) -> None:
    """A copy appears under its name only when it is whole."""
    partial = target.with_name(target.name + ".partial")
    with _explained(f"Cannot write the copy {target}"):
        partial.unlink(missing_ok=True)
        try:
            _create_private(partial)
            with closing(_open(partial)) as copy:
                db.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def backup(path: Path, target: Path) -> None:
    """Take a consistent copy, whether or not the bot is running."""
    if not path.is_file():
        raise Unusable(f"There is no database at {path}. Set SPELLWRIGHT_DB to the file that the bot uses.")
    if target.exists():
        raise Unusable(f"{target} exists already. Choose another name.")
    if not target.parent.is_dir():
        raise Unusable(f"There is no folder {target.parent}. Make it first.")
    with _opened(path) as (db, _):
        _copy(db, target)


def check(path: Path) -> str:
    """Describe a sound database, or raise Unusable or Unavailable."""
    with _opened(path) as (db, version):
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok" or db.execute("PRAGMA foreign_key_check").fetchone():
            raise Unusable(f"{path} is damaged. Restore a backup.")
        if not version:
            return "empty"
        (campaigns,) = db.execute("SELECT count(*) FROM campaigns WHERE discard_at IS NULL").fetchone()
        (entries,) = db.execute("SELECT count(*) FROM entries").fetchone()
        return f"format {version}, {campaigns:,} campaigns, {entries:,} entries"
