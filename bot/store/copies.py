"""Backups: taking a checked one, listing them, and putting one back."""

import itertools
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from datetime import datetime
from glob import escape
from pathlib import Path

from msgspec import Struct, json

from bot.store import checking, database, disk, facts, progress
from bot.store.checking import Contents, Documents
from bot.store.errors import Damaged, InUse, Unavailable, Unusable
from bot.store.store import Store

Period = tuple[float, float]  # Unix times.

DATED = "%Y%m%d-%H%M%S"  # In a copy's name, by the host's clock.
LOST = "lost spans"
_TAKEN = "copied at"


class Copy(Struct, frozen=True):
    path: Path
    taken: float
    contents: Contents | None  # None if it cannot be opened.


def take(path: Path, target: Path, documents: Documents, ours: Callable[[int], bool] | None = None) -> Contents:
    """Write a backup that has passed its check, or none at all. With `ours`, it holds only those servers."""
    began, contents = time.time(), Contents()

    def finish(copy: sqlite3.Connection) -> None:
        nonlocal contents
        if checking.count(copy).version:
            _stamp(copy, began)
            if ours:
                _keep_only(copy, ours)
        contents = checking.check(copy, path, documents)

    database.backup(path, target, finish)
    return contents


def _stamp(copy: sqlite3.Connection, taken: float) -> None:
    """Mark the copy with its time, by which a bot that starts on it knows what play it has missed."""
    copy.execute("INSERT OR IGNORE INTO facts VALUES (?, ?)", (_TAKEN, str(taken)))


def _keep_only(copy: sqlite3.Connection, ours: Callable[[int], bool]) -> None:
    """Drop the other shards' servers. No process would tend them here, so they could never be erased."""
    copy.create_function("ours", 1, ours)
    copy.executescript(
        "UPDATE campaigns SET discard_at = 0 WHERE NOT ours(guild);"
        "DELETE FROM campaigns WHERE NOT ours(guild);"
        "UPDATE facts SET value = lower(hex(randomblob(4))) WHERE name = 'database id';"
        "VACUUM"
    )


def _describe(file: Path) -> Copy:
    taken, contents = file.stat().st_mtime, None
    with suppress(Unusable, Unavailable), database.opened(file) as (db, version):
        contents = checking.count(db)
        taken = float((version and facts.read(_TAKEN, db)) or taken)
    return Copy(file, taken, contents)


def find(path: Path, folders: Iterable[Path]) -> list[Copy]:
    """Return the dated backups in these folders, and the copies that upgrades and restores left. Newest come first."""
    stem, suffix = escape(path.stem), escape(path.suffix)
    files = [file for word in ("format", "replaced") for file in path.parent.glob(f"{stem}.{word}*[0-9]{suffix}")]
    files += [file for folder in folders for file in folder.glob(f"*-{'[0-9]' * 8}-{'[0-9]' * 6}*.db")]
    others = {file.resolve() for file in files if file.is_file()} - {path.resolve()}
    return sorted(map(_describe, others), key=lambda copy: copy.taken, reverse=True)


def was_replaced(file: Path) -> bool:
    """Return whether this is a database that a restore set aside."""
    return ".replaced." in file.name


def restore(source: Path, path: Path, documents: Documents) -> tuple[Copy, Path | None]:
    """Make a backup the database. Return the backup, and the file in which the replaced database is kept, if any.

    The database changes in one rename, the last step, so a kill at any point leaves either the old one or the new.
    """
    if path.exists() and source.samefile(path):
        raise Unusable(f"{source} is the database itself. `spellwright restore` lists the backups.")
    with database.explained(f"Cannot restore to {path}"):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        try:
            held = database.lock(path)
        except InUse:
            raise InUse(f"The bot is running on {path}. Stop it, and then restore.") from None
    backup, kept = _describe(source), None

    def finish(copy: sqlite3.Connection) -> None:
        nonlocal kept
        _stamp(copy, backup.taken)
        kept = _set_aside(path) if path.exists() else None
        for ending in disk.SIDE_FILES:  # Beside the restored file, the old one's write-ahead log would corrupt it.
            disk.beside(path.resolve(), ending).unlink(missing_ok=True)

    with closing(held), database.opened(source) as (db, _):
        if not checking.check(db, source, documents).version:
            raise Unusable(f"{source} is empty. `spellwright restore` lists the backups.")
        database.copy(db, path.resolve(), finish)
    return backup, kept


def _set_aside(path: Path) -> Path:
    """Keep the database under another name. It is copied byte for byte, since it may be damaged."""
    with (
        suppress(Damaged),
        database.explained(f"Cannot replace {path}"),
        closing(sqlite3.connect(path, timeout=database.BUSY_SECONDS)) as db,
    ):
        db.execute("PRAGMA journal_mode=DELETE")  # This moves the write-ahead log into the file.
    moments = (datetime.fromtimestamp(second) for second in itertools.count(int(time.time())))
    names = (path.with_name(f"{path.stem}.replaced.{moment:{DATED}}{path.suffix}") for moment in moments)
    kept = next(name for name in names if not name.exists())
    with database.explained(f"Cannot keep a copy of {path}"), progress.job("Keeping the database that is replaced"):
        for unfinished in path.parent.glob(f"{escape(path.stem)}.replaced.*{disk.PARTIAL}"):
            unfinished.unlink()
        for ending in *disk.SIDE_FILES, "":
            if (file := disk.beside(path.resolve(), ending)).exists():
                with disk.writing(disk.beside(kept, ending)) as partial:
                    shutil.copyfile(file, partial)
    return kept


async def lost_spans(store: Store) -> list[Period]:
    """Return the times whose play this database has missed, because it is a restored backup. Call it at start-up."""
    spans = json.decode(await facts.get(store, LOST) or "[]", type=list[Period])
    if taken := await facts.get(store, _TAKEN):
        spans.append((float(taken), time.time()))
        await facts.put(store, LOST, json.encode(spans).decode())
        await store.execute("DELETE FROM facts WHERE name = ?", _TAKEN)
    return spans
