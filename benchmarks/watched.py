"""`spellwright`, with a tick on its event loop. Each SIGUSR1 writes the longest gap in the ticks since the last."""

import asyncio
import marshal
import signal
import time
from pathlib import Path
from typing import NamedTuple

from bot import cli, daemon
from bot.settings import Settings

DUMP = "longest.hold"
TICK_SECONDS = 0.001


class Hold(NamedTuple):
    """One gap in the event loop's ticks, in seconds.

    `held` is the lesser of the time that passed and the CPU that the process used. A busy machine stretches only the
    first. The second takes in other threads, since one that keeps the interpreter holds the loop too.
    """

    held: float = 0
    own: float = 0  # CPU of the loop's own thread.
    passed: float = 0


def _clocks() -> tuple[float, float, float]:
    return time.process_time(), time.thread_time(), time.perf_counter()


class _Watch:
    def __init__(self) -> None:
        self._before, self._longest = _clocks(), Hold()

    def tick(self) -> None:
        now = _clocks()
        cpu, own, passed = (after - before for before, after in zip(self._before, now, strict=True))
        self._before, self._longest = now, max(self._longest, Hold(min(cpu, passed), own, passed))
        asyncio.get_running_loop().call_later(TICK_SECONDS, self.tick)

    def write(self) -> None:
        partial = Path(f"{DUMP}.partial")
        partial.write_bytes(marshal.dumps(tuple(self._longest)))
        partial.replace(DUMP)
        self._longest = Hold()


def main() -> int:
    serve = daemon.serve

    async def watched(settings: Settings) -> None:
        watch, loop = _Watch(), asyncio.get_running_loop()
        watch.tick()
        # The delay lets a tick close the gap that the signal arrived in.
        loop.add_signal_handler(signal.SIGUSR1, loop.call_later, 2 * TICK_SECONDS, watch.write)
        await serve(settings)

    daemon.serve = watched
    return cli.main()
