"""Where each campaign's live party board is posted."""

from msgspec import Struct

from bot.store.store import Store


class Place(Struct, frozen=True):
    campaign: int
    guild: int
    channel: int
    parent: int  # A thread's channel, or 0.
    message: int


async def every(store: Store) -> list[Place]:
    sql = "SELECT campaign, guild, channel, parent, message FROM boards JOIN campaigns ON id = campaign"
    return [Place(*row) for row in await store.query(sql)]


async def save(store: Store, place: Place) -> None:
    """Record the campaign's board, in place of any other."""
    sql = "INSERT OR REPLACE INTO boards SELECT id, ?, ?, ? FROM campaigns WHERE id = ?"
    await store.execute(sql, place.channel, place.parent, place.message, place.campaign)


async def remove(store: Store, place: Place) -> None:
    """Forget this board. A newer one of the same campaign stays."""
    await store.execute("DELETE FROM boards WHERE campaign = ? AND message = ?", place.campaign, place.message)
