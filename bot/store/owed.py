"""The copies that a `dm-channel` is still owed."""

from collections.abc import Iterable

from msgspec import json

from bot.store import facts
from bot.store.store import Store

Owed = tuple[int, int, int]  # A channel, a campaign and an entry's number.

_COPIES = "owed copies"


async def copies(store: Store) -> list[Owed]:
    return json.decode(await facts.get(store, _COPIES) or "[]", type=list[Owed])


async def keep_copies(store: Store, owed: Iterable[Owed]) -> None:
    """Replace the stored list. Few copies are ever owed, so they are written as one value."""
    await facts.put(store, _COPIES, json.encode(sorted(owed)).decode())
