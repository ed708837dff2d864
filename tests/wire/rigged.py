"""`spellwright`, with a commit that a test can hold back and a cache that it can shrink.

While a file called `hold` is in the working folder, each write waits just before its COMMIT, and says so by making
a file called `held`. CACHED_CAMPAIGNS in the environment replaces the store's own number.
CLOCK_ERROR, or a file of that name, puts the machine's clock ahead by that many seconds.
"""

import os
import sqlite3
import time
from pathlib import Path

from bot import cli
from bot.store import store


class _Connection(sqlite3.Connection):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.writing = False
        self.set_trace_callback(self.trace)

    def trace(self, statement: str) -> None:
        if statement.startswith("BEGIN"):
            self.writing = "IMMEDIATE" in statement
        while statement == "COMMIT" and self.writing and Path("hold").exists():
            Path("held").touch()
            time.sleep(0.01)


def _spoil_clock() -> None:
    if "CLOCK_ERROR" in os.environ:
        true, error = time.time, Path("CLOCK_ERROR")
        error.write_text(os.environ["CLOCK_ERROR"])
        time.time = lambda: true() + float(error.read_text())


def main() -> int:
    connect = sqlite3.connect
    sqlite3.connect = lambda *args, **kwargs: connect(*args, factory=_Connection, **kwargs)
    store.CACHED_CAMPAIGNS = int(os.environ.get("CACHED_CAMPAIGNS", store.CACHED_CAMPAIGNS))
    _spoil_clock()
    return cli.main()
