"""Filling in a campaign that has not had its first commit, a chunk at a time."""

import sqlite3
from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

from msgspec import json

from bot.store import chunks, disk, saving
from bot.store.commitqueue import Write
from bot.store.draft import Address, Draft, NewEntry
from bot.store.errors import Unavailable
from bot.store.store import Store


async def _write(store: Store, work: Write) -> None:
    """Write one chunk, unless the disk is nearly full.

    It is moved into the file at once, since a write-ahead log that has filled the disk could take no deletion.
    """
    if disk.free_bytes(store.path) < disk.SPARE_BYTES:
        raise Unavailable("the disk is too full for a restore")
    await store.write(work)
    await store.commits.checkpoint()


async def add_entries(store: Store, draft: Draft, entries: list[NewEntry], people: Collection[int]) -> None:
    await _write(store, partial(saving.insert_entries, draft.base.id, entries, people))


async def save_rows(store: Store, draft: Draft) -> None:
    """Write the rows that the draft starts from."""

    def save(chunk: Iterable[tuple[Address, bytes]], db: sqlite3.Connection) -> None:
        for address, doc in chunk:
            saving.write_row(base.id, *address, base.last[address], doc, db)

    base = draft.base
    docs = (((kind, key), json.encode(base.rows[kind][key])) for kind, key in base.last)
    async for chunk in chunks.from_thread(docs, lambda row: len(row[1])):
        await _write(store, partial(save, chunk))


def start_from(draft: Draft, rows: dict[Address, Any], next_number: int) -> None:
    """Make these the rows that the draft starts from, as the work of its first entry. Nothing is written."""
    base = draft.base
    for (kind, key), document in rows.items():
        base.rows.setdefault(kind, {})[key] = document
    base.last = dict.fromkeys(rows, next_number)
    base.next_number = draft.next_number = next_number
    draft.rows = dict(base.rows)
