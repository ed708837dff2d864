"""The least that the store can keep: a campaign with one number in it."""

import sqlite3
from contextlib import closing

from bot.store.draft import Draft, Header, Kind, NewEntry
from bot.store.store import CHANNELS, Store

COUNT = Kind("count", int)
KINDS = COUNT, CHANNELS


def sql(path, statement: str) -> list[tuple]:
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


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
