"""Who commits next, among commands that have lost a race."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager


class _Ticket:
    def __init__(self, campaigns: Collection[int]) -> None:
        self.campaigns = frozenset(campaigns)
        self.task = asyncio.current_task()
        self.called = asyncio.Event()


class Turns:
    """A queue for each campaign that is contended. A ticket joins all its queues at once, so none can deadlock."""

    def __init__(self) -> None:
        self._queues: dict[int, deque[_Ticket]] = {}

    def contended(self, campaign: int) -> bool:
        return campaign in self._queues

    def may_commit(self, campaign: int) -> bool:
        return campaign not in self._queues or self._queues[campaign][0].task is asyncio.current_task()

    @asynccontextmanager
    async def wait_for(self, campaigns: Collection[int]) -> AsyncIterator[None]:
        """Wait for a turn. Until this task commits or the block ends, no other can commit to these campaigns."""
        ticket = _Ticket(campaigns)
        for campaign in ticket.campaigns:
            self._queues.setdefault(campaign, deque()).append(ticket)
        try:
            self._call(ticket)
            await ticket.called.wait()
            yield
        finally:
            self._leave(ticket)

    def end(self, campaign: int) -> None:
        """End this task's turn. The next in line need not wait for the disk, and can join the same batch."""
        if campaign in self._queues and self.may_commit(campaign):
            self._leave(self._queues[campaign][0])

    def _call(self, ticket: _Ticket) -> None:
        if all(self._queues[campaign][0] is ticket for campaign in ticket.campaigns):
            ticket.called.set()

    def _leave(self, ticket: _Ticket) -> None:
        campaigns, ticket.campaigns = ticket.campaigns, frozenset()
        for campaign in campaigns:
            queue = self._queues[campaign]
            queue.remove(ticket)
            if queue:
                self._call(queue[0])
            else:
                del self._queues[campaign]
