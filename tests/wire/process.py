"""Start, measure and stop a real bot process that talks to the stand-in."""

import asyncio
import ctypes
import os
import signal
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.wire.gateway import Session
from tests.wire.records import PATIENCE
from tests.wire.standin import StandIn

ROOT = Path(__file__).resolve().parents[2]
PR_SET_PDEATHSIG = 1


class BotProcess:
    """A running bot. `folder` is its working folder."""

    def __init__(self, process: asyncio.subprocess.Process, folder: Path, keyboard: int | None = None) -> None:
        self.pid = process.pid
        self.folder = folder
        self._process = process
        self._output = ""
        self._keyboard = keyboard
        self._read_to = 0

    @property
    def output(self) -> str:
        """Standard output and error so far, interleaved. Still readable after the `with` block."""
        with suppress(FileNotFoundError):
            self._output = (self.folder / "output.log").read_text("utf-8", "replace")
        return self._output

    @property
    def returncode(self) -> int | None:
        return self._process.returncode

    async def expect(self, words: str, within: float = 60) -> None:
        """Wait until these words are printed, after those that were last expected."""
        async with asyncio.timeout(within):
            while (found := self.output.find(words, self._read_to)) < 0:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        self._read_to = found + len(words)

    def type(self, keys: str) -> None:
        """Press these keys at the process's terminal."""
        os.write(self._keyboard, keys.encode())

    def cpu(self) -> float:
        """CPU seconds so far, user and system, of all threads past and present. Nanoseconds fine on Linux."""
        if sys.platform == "linux":
            return time.clock_gettime(~self.pid << 3 | 2)  # The clock that clock_getcpuclockid(pid) names.
        return float(sum(psutil.Process(self.pid).cpu_times()[:2]))

    def rss(self) -> int:
        """Resident memory, in bytes."""
        return int(psutil.Process(self.pid).memory_info().rss)

    def signal(self, number: int) -> None:
        """Send a signal without waiting, unless the process has ended."""
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def kill(self) -> int:
        """`kill -9`, and wait for the end."""
        self.signal(signal.SIGKILL)
        return await self.wait()

    async def terminate(self, within: float = PATIENCE) -> int:
        """Send SIGTERM, and wait for the exit status."""
        self.signal(signal.SIGTERM)
        return await self.wait(within)

    async def wait(self, within: float = PATIENCE) -> int:
        """The exit status, negative for a signal. Raises `TimeoutError` if the process lives on."""
        return await asyncio.wait_for(self._process.wait(), within)


@contextmanager
def _pseudo_terminal(screen: Path) -> Iterator[tuple[int, int]]:
    """Give the keyboard's end of a new terminal and the program's end, and copy all that it shows to a file."""

    def show() -> None:
        with screen.open("ab") as file:
            file.write(os.read(ours, 2**16))

    ours, theirs = os.openpty()
    asyncio.get_running_loop().add_reader(ours, show)
    try:
        yield ours, theirs
    finally:
        asyncio.get_running_loop().remove_reader(ours)
        os.close(ours)
        os.close(theirs)


@asynccontextmanager
async def running(
    discord: StandIn,
    target: str,
    *args: str,
    env: Mapping[str, str] | None = None,
    ready: bool = True,
    within: float = 30,
    terminal: bool = False,
) -> AsyncIterator[BotProcess]:
    """Run `target`, a `module:function`, with `args` as its command line, and kill it on the way out.

    An exception that leaves the block gets the end of the bot's output as a note.

    Args:
        env: Added to a clean environment, where `DISCORD_TOKEN` is the stand-in's and `SPELLWRIGHT_DB` is
            in the scratch folder. That folder is deleted: to restart on one database, give its path.
        ready: Wait until each shard (those in `SHARD_IDS`, if set) has identified, read its servers and
            answered a heartbeat. `on_ready` fires later, after `guild_ready_timeout`. Turn this off for a
            process that should exit by itself.
        within: Seconds allowed for that. discord.py waits five before each shard after the first.
        terminal: Run it on a pseudo-terminal, for `expect` and `type`.
    """
    with (
        TemporaryDirectory(prefix="wire-") as scratch,
        _pseudo_terminal(Path(scratch, "output.log")) if terminal else nullcontext((None, None)) as (keyboard, tty),
    ):
        folder = Path(scratch)
        environment = {
            "PATH": os.defpath,
            "HOME": scratch,
            "TMPDIR": scratch,
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "PYTHON_DOTENV_DISABLED": "1",
            "DISCORD_TOKEN": discord.token,
            "SPELLWRIGHT_DB": str(folder / "spellwright.db"),
            "BACKUP_KEEP": "0",  # A backup at start-up would spoil whatever is being measured.
            **({"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"} if terminal else {}),
            **(env or {}),
        }
        earlier = set(discord.gateway.sessions)
        with (folder / "output.log").open("wb") as log:
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.wire.launch", str(discord.port), target, *args),
                cwd=folder,
                env=environment,
                stdin=tty or asyncio.subprocess.DEVNULL,
                stdout=tty or log,
                stderr=tty or log,
                preexec_fn=_die_with_parent(),
            )
        bot = BotProcess(process, folder, keyboard)
        try:
            if ready:
                async with asyncio.timeout(within):
                    await _identified(discord, bot, earlier, environment.get("SHARD_IDS", ""))
            yield bot
        except Exception as error:
            error.add_note(f"Output of {target}:\n{bot.output[-4000:]}")
            raise
        finally:
            await bot.kill()
            bot._output = bot.output


def _die_with_parent() -> Callable[[], object] | None:
    """Have Linux kill the child if the test run itself is killed."""
    if sys.platform != "linux":
        return None
    return partial(ctypes.CDLL(None).prctl, PR_SET_PDEATHSIG, signal.SIGKILL)


async def _identified(discord: StandIn, bot: BotProcess, earlier: set[Session], shard_ids: str) -> None:
    listed = {int(shard) for shard in shard_ids.replace(",", " ").split()}
    while bot.returncode is None:
        new = {session.shard: session for session in discord.gateway.sessions if session not in earlier}
        wanted = listed or set(range(max((session.count for session in new.values()), default=1)))
        if wanted <= new.keys():
            for shard in wanted:
                await new[shard].catch_up()
            return
        await asyncio.sleep(0.002)
    raise RuntimeError(f"The bot exited with status {bot.returncode} before it was ready")
