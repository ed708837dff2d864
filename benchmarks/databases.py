"""Large databases, made quickly by copying the rows that real commands wrote."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks.driver import FIRST_ID, channel_id, server_id
from bot.rules.model.entries import read_entry
from bot.store.draft import pack


def log_size(path: Path) -> int:
    """Return the bytes in use, less the sheets, which swell and shrink but do not add up. The bot may be running."""
    with closing(sqlite3.connect(path, timeout=10)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        db.execute("DELETE FROM rows")
        pragmas = "pragma_page_count, pragma_freelist_count, pragma_page_size"
        (used,) = db.execute(f"SELECT (page_count - freelist_count) * page_size FROM {pragmas}").fetchone()
        db.rollback()
    return int(used)


def count_entries(path: Path) -> int:
    with closing(sqlite3.connect(path)) as db:
        return int(db.execute("SELECT count(*) FROM entries").fetchone()[0])


@contextmanager
def editing(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database for quick changes, and mark its new entries as posted. The bot must be stopped."""
    with closing(sqlite3.connect(path)) as db:
        for pragma in ("journal_mode=OFF", "synchronous=OFF", "cache_size=-200000"):
            db.execute(f"PRAGMA {pragma}")
        yield db
        _post(db)
        db.commit()
        db.execute("PRAGMA journal_mode=WAL")


def _campaign(db: sqlite3.Connection, table: int) -> int:
    query = "SELECT campaign FROM rows WHERE kind = 'channel' AND key = ?"
    return int(db.execute(query, (str(channel_id(table)),)).fetchone()[0])


def _copy(db: sqlite3.Connection, name: str, source: str, *values: object, **changed: str) -> None:
    """Insert rows like the `old` ones of `source`, but for the changed columns."""
    columns = [row[1] for row in db.execute(f"PRAGMA table_info({name})")]
    picked = ", ".join(changed.get(column, f"old.{column}") for column in columns)
    db.execute(f"INSERT INTO {name} SELECT {picked} FROM {source}", values)


def _interaction(campaign: str, number: str) -> str:
    """Return SQL for an id that is unique, rises with the log, and is older than any that the stand-in makes."""
    return f"{FIRST_ID} + {number} * 1000000 + {campaign}"


def replicate(db: sqlite3.Connection, table: int, onto: Sequence[int]) -> None:
    """Copy the campaign at a table. The copies' entries are interleaved, as if all were played at once."""
    original, (last,) = _campaign(db, table), db.execute("SELECT max(id) FROM campaigns").fetchone()
    db.execute("CREATE TEMP TABLE copies (id INTEGER PRIMARY KEY, guild, channel)")
    copies = [(id, server_id(each), str(channel_id(each))) for id, each in enumerate(onto, last + 1)]
    db.executemany("INSERT INTO copies VALUES (?, ?, ?)", copies)
    each = "old CROSS JOIN copies new WHERE old.campaign = ?"
    _copy(db, "campaigns", "campaigns old, copies new WHERE old.id = ?", original, id="new.id", guild="new.guild")
    _copy(db, "rows", f"rows {each}", original, campaign="new.id", key="iif(kind = 'channel', new.channel, key)")
    _copy(db, "places", f"places {each}", original, campaign="new.id", channel="new.channel", linked="new.channel")
    for name in "people", "touches":
        _copy(db, name, f"{name} {each}", original, campaign="new.id")
    interaction = _interaction("new.id", "old.number")
    _copy(db, "entries", f"entries {each}", original, id="NULL", campaign="new.id", interaction=interaction)
    db.execute("DROP TABLE copies")


def lengthen(db: sqlite3.Connection, table: int, entries: int) -> None:
    """Repeat a campaign's log, with new numbers and times, until it is this long."""
    campaign, random = _campaign(db, table), Random(0)
    logged = db.execute("SELECT id, body FROM entries WHERE campaign = ? ORDER BY number", (campaign,)).fetchall()
    models = [(id, read_entry(body)) for id, body in logged[1:]]
    at = models[-1][1].at
    db.execute("CREATE TEMP TABLE repeats (number INTEGER PRIMARY KEY, model, body)")
    for number, (id, entry) in zip(range(len(logged) + 1, entries + 1), cycle(models)):
        at += random.randrange(3600)
        entry.number, entry.at = number, at
        db.execute("INSERT INTO repeats VALUES (?, ?, ?)", (number, id, pack(entry)))
    source = "repeats new CROSS JOIN entries old ON old.id = new.model"
    interaction = _interaction("old.campaign", "new.number")
    _copy(db, "entries", source, id="NULL", number="new.number", body="new.body", interaction=interaction)
    db.execute("DROP TABLE repeats")


def _post(db: sqlite3.Connection) -> None:
    """Record every new entry as delivered to its campaign's channel."""
    db.execute(
        "INSERT OR IGNORE INTO posts (entry, channel, message) SELECT e.id, r.key, e.interaction FROM entries e"
        " CROSS JOIN rows r ON r.campaign = e.campaign AND r.kind = 'channel'"
    )
