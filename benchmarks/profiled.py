"""`spellwright`, with cProfile on its main thread from each SIGUSR1 to the next SIGUSR2."""

import cProfile
import signal
import time
from pathlib import Path

from bot import cli

DUMP = "main-thread.prof"


def main() -> int:
    profile = cProfile.Profile(time.thread_time_ns, 1e-9)

    def stop(*_: object) -> None:
        profile.dump_stats(f"{DUMP}.partial")
        profile.clear()
        Path(f"{DUMP}.partial").replace(DUMP)

    signal.signal(signal.SIGUSR1, lambda *_: profile.enable())
    signal.signal(signal.SIGUSR2, stop)
    return cli.main()
