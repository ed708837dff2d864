"""Progress bars for long jobs at a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.store import progress


@contextmanager
def _bar(what: str, total: int | None) -> Iterator[progress.Advance]:
    from rich.console import Console  # It is slow to import, and most commands run no long job.
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bars:
        yield partial(bars.advance, bars.add_task(what, total=total))


def show() -> None:
    """Draw a bar for each long job from now on, if standard error is a terminal."""
    progress.watcher.set(_bar if sys.stderr.isatty() else None)
