"""Where entries were posted, and which are still owed to a channel."""

from contextlib import suppress

from bot.store.errors import Unavailable
from bot.store.store import Store

ON_ITS_WAY = -1  # In place of the id of a message that Discord has not yet taken.

_ENTRY = "(SELECT id FROM entries WHERE campaign = ? AND number = ?)"


def delivered(store: Store, campaign: int, number: int, message: int) -> None:
    """Not worth a sync of its own: losing this note repeats a post."""
    sql = f"UPDATE posts SET message = ? WHERE entry = {_ENTRY}"
    store.writer.write_later(lambda db: db.execute(sql, (message, campaign, number)))


async def place(store: Store, campaign: int, number: int) -> tuple[int, int] | None:
    """The channel and message of an entry's post, or None if it will never have one."""
    with suppress(Unavailable):
        await store.write(lambda _: None)  # Takes the latest notes of delivery with it.
    sql = f"SELECT channel, ifnull(message, {ON_ITS_WAY}) FROM posts WHERE entry = {_ENTRY} AND message IS NOT 0"
    rows = await store.query(sql, campaign, number)
    return rows[0] if rows else None


async def undelivered(store: Store) -> list[tuple[int, int, int]]:
    """The channel, campaign and entry number of each post not noted as delivered.

    Notes lag behind posts, so this is true only before the first command.
    """
    return await store.query(
        "SELECT channel, campaign, number FROM posts INDEXED BY posts_undelivered"
        " JOIN entries e ON e.id = entry WHERE message IS NULL"
    )
