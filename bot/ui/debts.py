"""What each channel is owed, and when to try it again."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from bot.rules.service import Service
from bot.store import owed
from bot.store.errors import Unavailable

Kind = Literal["post", "correction", "copy"]

FIRST_WAIT, LONGEST_WAIT = 1.0, 600.0  # Seconds before a channel that failed is tried again.


class Debt(Struct):
    """The messages of one kind that one channel is owed. No kind holds up another."""

    channel: int
    kind: Kind
    entries: set[tuple[int, int]] = set()  # Campaigns and entry numbers.
    due: float = 0
    wait: float = FIRST_WAIT


class Debts:
    """Every message that Discord has yet to take.

    An entry is owed only once an attempt to post it has failed, so one that is on its way is never sent twice.
    The database is read only at start-up, for what the last run left behind.
    """

    def __init__(self, service: Service) -> None:
        self._service = service
        self._debts: dict[tuple[int, Kind], Debt] = {}
        self._saved: set[owed.Owed] = set()

    async def recall(self) -> None:
        """Load what the last run still owed."""
        self._saved = set(await owed.copies(self._service.store))
        for each in await self._service.unposted():
            self.add("post", *each)
        for each in await self._service.uncorrected():
            self.add("correction", *each)
        for each in self._saved:
            self.add("copy", *each)

    async def save(self) -> None:
        """Store the owed `dm-channel` copies. Posts and corrections are already stored with their entries."""
        debts = (debt for debt in self._debts.values() if debt.kind == "copy")
        copies = {(debt.channel, *entry) for debt in debts for entry in debt.entries}
        if copies != self._saved:
            with suppress(Unavailable):
                await owed.keep_copies(self._service.store, copies)
                self._saved = copies

    def add(self, kind: Kind, channel: int, campaign: int, number: int) -> None:
        self._debts.setdefault((channel, kind), Debt(channel, kind)).entries.add((campaign, number))

    def posts_for(self, channel: int) -> Debt | None:
        return self._debts.get((channel, "post"))

    def owes_corrections(self, channel: int) -> bool:
        return (channel, "correction") in self._debts

    def due(self) -> Iterator[Debt]:
        """Yield each debt whose wait is over. What is still owed afterwards waits twice as long."""
        for key, debt in list(self._debts.items()):
            if debt.due <= time.monotonic():
                yield debt
                debt.due, debt.wait = time.monotonic() + debt.wait, min(2 * debt.wait, LONGEST_WAIT)
                if not debt.entries:
                    del self._debts[key]
