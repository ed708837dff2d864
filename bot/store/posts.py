"""Where entries were posted, and which posts and corrections are still owed to a channel."""

from collections.abc import Collection
from contextlib import suppress

from msgspec import json

from bot.store.errors import Unavailable
from bot.store.store import Store

ON_ITS_WAY = -1  # In place of the id of a message that Discord has not yet taken.

_ENTRY = "(SELECT id FROM entries WHERE campaign = ? AND number = ?)"


def delivered(store: Store, campaign: int, number: int, message: int, as_of: int) -> None:
    """Note that an entry was posted. This gets no sync of its own, since losing it only repeats a post."""
    sql = f"UPDATE posts SET message = ?, shown_as_of = ? WHERE entry = {_ENTRY}"
    store.commits.write_later(lambda db: db.execute(sql, (message, as_of, campaign, number)))


async def redirect(store: Store, campaign: int, number: int, channel: int) -> None:
    """Have an entry's post go to another channel."""
    await store.execute(f"UPDATE posts SET channel = ? WHERE entry = {_ENTRY}", channel, campaign, number)


async def _save_notes(store: Store) -> None:
    if not store.commits.is_idle():
        with suppress(Unavailable):
            await store.write(lambda _: None)  # Takes the latest notes of delivery with it.


async def place(store: Store, campaign: int, number: int) -> tuple[int, int] | None:
    """Return the channel and message of an entry's post, or None if it will never have one."""
    return (await places(store, campaign, [number])).get(number)


async def places(store: Store, campaign: int, numbers: Collection[int]) -> dict[int, tuple[int, int]]:
    """Return the channel and message of each of these entries' posts, by number."""
    await _save_notes(store)
    rows = await store.query(
        f"SELECT number, channel, ifnull(message, {ON_ITS_WAY}) FROM entries e JOIN posts ON entry = e.id"
        " WHERE campaign = ? AND number IN (SELECT value FROM json_each(?)) AND message IS NOT 0",
        campaign,
        json.encode(list(numbers)).decode(),
    )
    return {number: (channel, message) for number, channel, message in rows}


async def entry_of(store: Store, channel: int, message: int) -> tuple[int, int] | None:
    """Return the campaign and number of the entry that this message is the post of."""
    await _save_notes(store)
    rows = await store.query(
        "SELECT campaign, number FROM posts INDEXED BY posts_by_message JOIN entries e ON e.id = entry"
        " WHERE message > 0 AND message = ? AND channel = ?",
        message,
        channel,
    )
    return rows[0] if rows else None


async def _owed(store: Store, index: str, where: str) -> list[tuple[int, int, int]]:
    await _save_notes(store)
    return await store.query(
        f"SELECT channel, campaign, number FROM posts INDEXED BY {index} JOIN entries e ON e.id = entry WHERE {where}"
    )


async def undelivered(store: Store) -> list[tuple[int, int, int]]:
    """Return the channel, campaign and entry number of each post that is not yet noted as delivered."""
    return await _owed(store, "posts_undelivered", "message IS NULL")


async def uncorrected(store: Store) -> list[tuple[int, int, int]]:
    """Return the channel, campaign and entry number of each post that a later entry has put out of date."""
    return await _owed(store, "posts_uncorrected", "shown_as_of < changed_by AND message > 0")
