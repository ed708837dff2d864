"""`spellwright`, with cProfile on its main thread from each SIGUSR1 to the next SIGUSR2."""

import cProfile
import marshal
import signal
import time
from pathlib import Path

from bot import cli

DUMP = "main-thread.profile"  # The CPU seconds of the other threads, and cProfile's statistics.


def _other_threads() -> float:
    return time.process_time() - time.thread_time()


def main() -> int:
    profile, before = cProfile.Profile(), 0.0

    def start(*_: object) -> None:
        nonlocal before
        before = _other_threads()
        profile.enable()

    def stop(*_: object) -> None:
        profile.create_stats()
        partial = Path(f"{DUMP}.partial")
        partial.write_bytes(marshal.dumps((_other_threads() - before, profile.stats)))
        profile.clear()
        partial.replace(DUMP)

    signal.signal(signal.SIGUSR1, start)
    signal.signal(signal.SIGUSR2, stop)
    return cli.main()
