"""Where entries were posted, and which are still owed to a channel."""

from contextlib import suppress

from bot.store.errors import Unavailable
from bot.store.store import Store

_ENTRY = "(SELECT id FROM entries WHERE campaign = ? AND number = ?)"


def delivered(store: Store, campaign: int, number: int, message: int) -> None:
    """Not worth a sync of its own: losing this note repeats a post."""
    sql = f"UPDATE posts SET message = ? WHERE entry = {_ENTRY}"
    store.writer.write_later(lambda db: db.execute(sql, (message, campaign, number)))


async def _flush(store: Store) -> None:
    with suppress(Unavailable):
        await store.write(lambda _: None)


async def place(store: Store, campaign: int, number: int) -> tuple[int, int] | None:
    """The channel and message of an entry's post."""
    await _flush(store)
    rows = await store.query(f"SELECT channel, message FROM posts WHERE entry = {_ENTRY} AND message", campaign, number)
    return rows[0] if rows else None


async def undelivered(store: Store) -> list[tuple[int, int, int, int]]:
    """The server, campaign, entry number and channel of each post that Discord has not taken."""
    await _flush(store)
    return await store.query(
        "SELECT guild, campaign, number, channel FROM posts INDEXED BY posts_undelivered"
        " JOIN entries e ON e.id = entry JOIN campaigns c ON c.id = campaign"
        " WHERE message IS NULL AND left_at IS NULL AND discard_at IS NULL ORDER BY entry"
    )
