"""Cutting a copy of the database down to some of its servers."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from bot.store.errors import Unavailable


def keep_only(copy: Path, ours: Callable[[int], bool]) -> None:
    """No process ever tends the servers of another's shards, so what it held of them could never be erased."""
    try:
        with closing(sqlite3.connect(copy, isolation_level=None)) as db:
            db.create_function("ours", 1, ours)
            db.executescript(
                "PRAGMA foreign_keys=ON;"
                "UPDATE campaigns SET discard_at = 0 WHERE NOT ours(guild);"
                "DELETE FROM campaigns WHERE NOT ours(guild);"
                "VACUUM"
            )
    except sqlite3.Error as error:
        copy.unlink()
        raise Unavailable(f"Cannot write the copy {copy}: {error}. Free some disk space.") from error
