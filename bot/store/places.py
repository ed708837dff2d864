"""Where a campaign was last played, and which of its channels Discord has deleted."""

from collections.abc import Collection

from bot.store.draft import Draft
from bot.store.store import CHANNELS, Store


def home(draft: Draft, avoid: Collection[int] = ()) -> int | None:
    """Return where play last was, or else the oldest linked channel. It is never one that is unlinked or gone."""
    linked = sorted(draft.all(CHANNELS), key=lambda key: draft.last(CHANNELS.name, key))
    unfit = {*avoid, *draft.base.gone}
    for channel, through in (*reversed(draft.base.places.items()), *((int(key), int(key)) for key in linked)):
        if str(through) in linked and unfit.isdisjoint((channel, through)):
            return channel
    return None


async def mark_gone(store: Store, channel: int) -> None:
    """Record that Discord has deleted a channel, in each campaign that has used it."""
    for (campaign,) in await store.query(
        "SELECT campaign FROM places WHERE channel = ?"
        " UNION SELECT campaign FROM rows WHERE kind = 'channel' AND key = ?",
        channel,
        str(channel),
    ):
        await store.execute("INSERT OR IGNORE INTO gone SELECT id, ? FROM campaigns WHERE id = ?", channel, campaign)
        if draft := await store.draft(campaign):
            draft.base.gone.add(channel)
