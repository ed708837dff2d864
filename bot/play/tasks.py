"""Knows when a bot has finished answering, by following the tasks that it starts."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE = 60  # seconds

_owner: ContextVar["TaskTracker | None"] = ContextVar("owner", default=None)


def _make_task(loop: asyncio.AbstractEventLoop, coro: Any, **options: Any) -> asyncio.Task[Any]:
    task = asyncio.Task(coro, loop=loop, **options)
    if work := _owner.get():
        work.busy.add(task)
        task.add_done_callback(work.busy.discard)
    return task


class TaskTracker:
    """The tasks that descend from calls made through `run`. Timers keep real time and are not awaited."""

    def __init__(self) -> None:
        self.busy: set[asyncio.Task[Any]] = set()
        self.context = copy_context()
        self.context.run(_owner.set, self)
        asyncio.get_running_loop().set_task_factory(_make_task)

    def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return self.context.copy().run(function, *args, **kwargs)

    async def wait_until_idle(self) -> None:
        await asyncio.sleep(0)
        while self.busy:
            done, stuck = await asyncio.wait(self.busy, timeout=PATIENCE)
            if not done:
                raise TimeoutError(f"The bot is still busy after {PATIENCE} seconds: {stuck}")
            await asyncio.sleep(0)  # A task's last callback may start another.

    async def cancel(self) -> None:
        tasks = list(self.busy)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
