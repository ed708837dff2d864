"""Long jobs go in small pieces, so that none holds the event loop, the database or much memory."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from typing import ParamSpec, TypeVar

T = TypeVar("T")
P = ParamSpec("P")

MOST_ITEMS = 250
MOST_BYTES = 2**18
FEW_ROWS = 12
WORK_SECONDS, PAUSE_SECONDS = 0.003, 0.001


def take(items: Iterable[T], size: Callable[[T], int]) -> list[T]:
    """Return one chunk, bounded in items and in bytes. An iterator is left at the start of the next."""
    chunk, room = [], MOST_BYTES
    for item in items:
        chunk.append(item)
        room -= size(item)
        if room <= 0 or len(chunk) == MOST_ITEMS:
            break
    return chunk


async def from_thread(items: Iterator[T], size: Callable[[T], int]) -> AsyncIterator[list[T]]:
    """Yield chunks of items that are slow to make, on another thread. A pause lets other threads run."""
    while chunk := await asyncio.to_thread(take, items, size):
        yield chunk
        await asyncio.sleep(PAUSE_SECONDS)


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Yield items to be worked on in the event loop, pausing every few milliseconds for other commands."""
    started = time.perf_counter()
    for item in items:
        yield item
        if time.perf_counter() - started > WORK_SECONDS:
            await asyncio.sleep(PAUSE_SECONDS)
            started = time.perf_counter()


async def over_rows(count: int, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Do work that grows with this many rows: on another thread or, where a few make that slower, at once."""
    return work(*args, **kwargs) if count <= FEW_ROWS else await asyncio.to_thread(work, *args, **kwargs)
