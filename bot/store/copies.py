"""What is done to a backup: cutting it down to some servers, and knowing it when it is put back."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from msgspec import json

from bot.store import upkeep
from bot.store.errors import Unavailable
from bot.store.store import Store

Period = tuple[float, float]  # Unix times.

_TAKEN, _LOST = "copied at", "lost spans"


@contextmanager
def _editing(copy: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(copy, isolation_level=None)) as db:
            yield db
    except sqlite3.Error as error:
        copy.unlink()
        raise Unavailable(f"Cannot write the copy {copy}: {error}.") from error


def stamp(copy: Path, taken: float) -> None:
    with _editing(copy) as db:
        db.execute("INSERT OR IGNORE INTO facts VALUES (?, ?)", (_TAKEN, str(taken)))


def keep_only(copy: Path, ours: Callable[[int], bool]) -> None:
    """No process ever tends the servers of another's shards, so what it held of them could never be erased."""
    with _editing(copy) as db:
        db.create_function("ours", 1, ours)
        db.executescript(
            "PRAGMA foreign_keys=ON;"
            "UPDATE campaigns SET discard_at = 0 WHERE NOT ours(guild);"
            "DELETE FROM campaigns WHERE NOT ours(guild);"
            "VACUUM"
        )


async def lost_spans(store: Store) -> list[Period]:
    """At start-up: the times whose play this database has missed, because it is a backup that was put back."""
    spans = json.decode(await upkeep.fact(store, _LOST) or "[]", type=list[Period])
    if taken := await upkeep.fact(store, _TAKEN):
        spans.append((float(taken), time.time()))
        await upkeep.set_fact(store, _LOST, json.encode(spans).decode())
        await store.execute("DELETE FROM facts WHERE name = ?", _TAKEN)
    return spans
