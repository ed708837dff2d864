"""`spellwright play`: connects the table to standard input and output."""

import asyncio
import io
import json
import logging
import os
import sys
import tempfile
import threading
import tomllib
from collections.abc import AsyncIterator
from contextlib import redirect_stdout, suppress
from pathlib import Path

from bot.play.render import Renderer
from bot.play.table import QUIT, Table, open_table
from bot.rules.core import data

log = logging.getLogger(__name__)

HINT = "Type /help for the bot's commands, help for the table's own lines, or quit to leave."


def main(empty: bool, database: Path | None, as_json: bool) -> int:
    """Play until the input ends, and return the exit status. With no database, nothing is kept."""
    logging.basicConfig(level=logging.ERROR, format="%(message)s")
    logging.getLogger("bot.store.database").setLevel(logging.INFO)  # It says when it converts a file.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        with tempfile.TemporaryDirectory(prefix="spellwright-") as folder:
            asyncio.run(_play(empty, database or Path(folder, "table.db"), as_json))
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone. Without this, Python's last flush would complain of it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


async def _play(empty: bool, database: Path, as_json: bool) -> None:
    new = not await asyncio.to_thread(database.exists)
    async with open_table(database) as table:
        welcome = HINT
        if new and not empty:
            welcome = await _seat_sample_party(table)
        elif not empty:
            await table.send("as dave")
        await (_answer_in_json(table) if as_json else _answer_in_text(table, welcome))


async def _seat_sample_party(table: Table) -> str:
    """Play the sample's lines unseen, and return its welcome."""
    sample = tomllib.loads(data.read("sample.toml"))
    for line in sample["lines"]:
        for message in await table.send(line):
            if message.from_table:
                log.error("The sample line %r failed: %s", line, message.content)
    return str(sample["welcome"]).strip()


async def _answer_in_json(table: Table) -> None:
    output = sys.stdout
    with redirect_stdout(sys.stderr):
        async for line in _piped_lines():
            messages = [message.to_json() for message in await table.send(line)]
            print(json.dumps({"messages": messages}), file=output, flush=True)
            if _ends_play(line):
                return


async def _answer_in_text(table: Table, welcome: str) -> None:
    terminal = sys.stdout.isatty()
    render = Renderer(table, terminal=terminal, colour=terminal and not os.environ.get("NO_COLOR"))
    if interactive := sys.stdin.isatty():
        from bot.play.prompt import typed_lines  # prompt_toolkit is slow to import.

        lines = typed_lines(table)
    else:
        lines = _piped_lines()
    print(render.wrapped(welcome), end="\n\n", flush=True)
    async for line in lines:
        if not interactive:
            print(table.prompt + line, flush=True)
        for message in await table.send(line):
            print(render(message), end="\n\n", flush=True)
        if _ends_play(line):
            return


def _ends_play(line: str) -> bool:
    return line.strip().lower() in QUIT


async def _piped_lines() -> AsyncIterator[str]:
    """Yield the lines of standard input. A thread reads them, so that timers and Ctrl-C work meanwhile."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()

    def read() -> None:
        with suppress(RuntimeError):  # The loop closes first after `quit`.
            try:
                with open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False) as stdin:
                    for line in stdin:
                        loop.call_soon_threadsafe(lines.put_nowait, line.removesuffix("\n"))
            finally:
                loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line
