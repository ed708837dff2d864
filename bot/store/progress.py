"""How a long job reports its progress. Whoever starts the job chooses who watches, and by default nobody does."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], object]  # Takes the amount done since the last call. It may raise, to stop the job.
Watcher = Callable[[str, int | None], AbstractContextManager[Advance]]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def job(what: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Announce a job of `total` steps, or of unknown length, and give the function that counts its steps."""
    watch = watcher.get()
    return watch(what, total) if watch else nullcontext(lambda _: None)
