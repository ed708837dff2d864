"""Named texts about the database as a whole, which belong to no campaign."""

import sqlite3
from functools import partial
from pathlib import Path

from bot.store import database
from bot.store.store import Store


def read(name: str, db: sqlite3.Connection) -> str | None:
    row = db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def in_file(path: Path, name: str) -> str | None:
    """Return a fact from a database that no Store has open, or that has not been made yet."""
    if not path.is_file():
        return None
    with database.opened(path) as (db, version):
        return read(name, db) if version else None


async def get(store: Store, name: str) -> str | None:
    return await store.read(partial(read, name))


async def put(store: Store, name: str, value: str) -> None:
    await store.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
