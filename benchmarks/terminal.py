"""How long the terminal table takes to start."""

import asyncio
import os
import sys
import time

from benchmarks import report
from benchmarks.bench import Bench
from benchmarks.driver import PATIENCE, Refused
from benchmarks.report import Row, Section, Table
from tests.wire.process import ROOT
from tests.wire.standin import StandIn


async def _first_line(bench: Bench, arguments: list[str], typed: bytes, wanted: bytes) -> float:
    """Return the seconds from starting Python to its first line of output, or to its exit."""
    folder = str(bench.folder)
    environment = {"PATH": os.defpath, "HOME": folder, "TMPDIR": folder, "PYTHONPATH": str(ROOT)}
    pipe, start = asyncio.subprocess.PIPE, time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, stdin=pipe, stdout=pipe, cwd=folder, env=environment
    )
    assert process.stdin and process.stdout
    try:
        async with asyncio.timeout(PATIENCE):
            process.stdin.write(typed)
            line = await process.stdout.readline()
            seconds = time.perf_counter() - start
            process.stdin.close()
            if await process.wait() or wanted not in line:
                raise Refused(f"{arguments} printed {line!r}")
    finally:
        if process.returncode is None:
            process.kill()
    return seconds


async def start(bench: Bench) -> Section:
    """Measure the start of `spellwright play`, against importing discord.py."""
    ours, theirs = [], []
    async with StandIn() as discord:
        play = ["-m", "tests.wire.launch", str(discord.port), "bot.cli:main", "play", "--json"]
        for _ in range(bench.rounds):
            ours.append(await _first_line(bench, play, b"/cast fireball +2sp\n", b"Dave casts Fireball"))
            theirs.append(await _first_line(bench, ["-c", "import discord"], b"", b""))
    row = Row("`spellwright play`, to its first answer", ours, theirs, report.seconds)
    method = "From starting Python, through seating the sample party, to the answer to `/cast fireball +2sp`."
    return [Table("The terminal table", method, [row], ("Spellwright", "`import discord`"))]
