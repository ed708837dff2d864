"""The least that the store can keep: a campaign with one number in it."""

import sqlite3
from contextlib import closing

from bot.store.draft import Draft, Header, Kind, NewEntry
from bot.store.store import CHANNELS, Store

COUNT = Kind("count", int)
KINDS = COUNT, CHANNELS
SETTINGS = "DISCORD_TOKEN", "SPELLWRIGHT_DB", "BACKUP_DIR", "BACKUP_KEEP", "SHARD_COUNT", "SHARD_IDS", "PRIVACY_URL"


def sql(path, statement: str) -> list[tuple]:
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def lengthen(path, entries: int = 1) -> None:
    """Add copies of the first campaign's first entry to its log, as if play had gone on."""
    sql(
        path,
        f"WITH RECURSIVE more(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < {entries})"
        " INSERT INTO entries (campaign, number, kind, actor, caster, audience, body)"
        " SELECT 1, n + (SELECT max(number) FROM entries WHERE campaign = 1), kind, actor, caster, audience, body"
        " FROM more, entries WHERE campaign = 1 AND number = 1",
    )


def spoil_entry(path, number: int) -> None:
    """Make an entry of the first campaign unreadable, in a way that SQLite's own check cannot see."""
    sql(path, f"UPDATE entries SET body = x'c1', undo = NULL WHERE campaign = 1 AND number = {number}")


def counted(draft: Draft, interaction: int | None = None, body: bytes = b"{}") -> Draft:
    """Add one to the number, and log it."""
    draft.put(COUNT, "", draft.all(COUNT).get("", 0) + 1)
    draft.append(NewEntry(draft.next_number, Header("count", 1, 0, 0, None), body, interaction=interaction))
    return draft


async def new_campaign(store: Store, interaction: int | None = None, body: bytes = b"{}") -> int:
    draft = counted(await store.create(guild=1), interaction, body)
    await store.commit([draft])
    return draft.base.id


async def count(store: Store, campaign: int) -> int:
    return (await store.draft(campaign)).all(COUNT)[""]
