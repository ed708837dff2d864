"""Alarms that are nearly always called off, all on one timer, so that a command need not set and cancel its own."""

import asyncio
from collections.abc import Callable

Ring = Callable[[], None]


class Alarms:
    def __init__(self) -> None:
        self._due: dict[Ring, float] = {}
        self._timer: asyncio.TimerHandle | None = None

    def set(self, ring: Ring, seconds: float) -> None:
        due = self._due[ring] = asyncio.get_running_loop().time() + seconds
        if self._timer is None or due < self._timer.when():
            self._wake_at(due)

    def call_off(self, ring: Ring) -> None:
        self._due.pop(ring, None)

    def _wake_at(self, when: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_at(when, self._wake)

    def _wake(self) -> None:
        now, self._timer = asyncio.get_running_loop().time(), None
        for ring in [ring for ring, due in self._due.items() if due <= now]:
            del self._due[ring]
            ring()
        if self._due:
            self._wake_at(min(self._due.values()))
