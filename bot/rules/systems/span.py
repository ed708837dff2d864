"""Time, as it reaches a magic system."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from bot.rules.core import clock
from bot.rules.model.sheet import TimerKind

FULL_SLEEP = 8 * clock.HOUR
SHORT_SLEEP = 5 * clock.HOUR

SpanKind = TimerKind | Literal["awake", "day"]  # `day` is the waking part of a day of ordinary life.


class Span(Struct):
    """Time that has just passed."""

    kind: SpanKind
    minutes: int
    whole: bool = True  # It was not cut short.
    earlier: tuple[int, ...] = ()  # The sleeps, each paid for already, that this one goes on from.

    @property
    def total(self) -> int:
        return sum(self.earlier) + self.minutes

    def slept(self, minutes: int) -> bool:
        """Return whether it is a sleep of at least this length, with its earlier parts."""
        return self.kind == "sleep" and self.total >= minutes

    def gain(self, earns: Callable[[int], int]) -> int:
        """Return what the whole earns, less what its earlier parts did. `earns` takes a length in minutes."""
        return max(0, earns(self.total) - sum(map(earns, self.earlier)))

    def hours(self) -> int:
        """Return the full hours that its earlier parts have not been paid for."""
        return self.gain(lambda minutes: minutes // clock.HOUR)
