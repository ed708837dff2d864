"""What the figures were measured on."""

import os
import platform
import re
import sqlite3
import time
from pathlib import Path
from statistics import median

import discord
import psutil

from benchmarks import report

IN_MEMORY = ("tmpfs", "ramfs")


def file_system(folder: Path) -> str:
    mounts = [each for each in psutil.disk_partitions(all=True) if folder.resolve().is_relative_to(each.mountpoint)]
    return str(max(reversed(mounts), key=lambda each: len(each.mountpoint)).fstype) if mounts else "unknown"


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.+)", info.read_text("utf-8")) if info.exists() else None
    return named[1] if named else platform.processor() or platform.machine()


def _sync_time(folder: Path) -> float:
    times = []
    with (folder / "sync").open("wb", buffering=0) as file:
        for _ in range(100):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return median(times)


def describe(folder: Path) -> str:
    return (
        f"{_processor()}, {os.cpu_count()} cores, {psutil.virtual_memory().total / 2**30:.0f} GiB, "
        f"{platform.system()}, load {psutil.getloadavg()[0]:.1f} at the start. Python {platform.python_version()}, "
        f"discord.py {discord.__version__}, SQLite {sqlite3.sqlite_version}. "
        f"Appending and syncing 4 KiB takes {report.milliseconds(_sync_time(folder))} ({file_system(folder)})."
    )
