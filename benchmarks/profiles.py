"""Gathering the profile of each row's timed parts, and showing its top."""

import marshal
import signal
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.driver import Bot, Sample
from benchmarks.profiled import DUMP
from benchmarks.steps import Script
from tests.wire.process import ROOT

TOP = 30
PRODUCT = ("bot/", "cogs/", "data/")


@dataclass
class Profile:
    """Nanoseconds and calls, by function."""

    steps: int = 0
    other_threads: int = 0
    calls: Counter[str] = field(default_factory=Counter)
    own: Counter[str] = field(default_factory=Counter)
    cumulative: Counter[str] = field(default_factory=Counter)

    def add(self, dump: Path) -> None:
        """Add the statistics that a profiled bot has written."""
        other_threads, statistics = marshal.loads(dump.read_bytes())
        self.other_threads += round(other_threads * 1e9)
        for (file, line, function), (_, calls, own, cumulative, _) in statistics.items():
            if "of 'select." in function:  # The event loop's wait for something to do.
                continue
            place = file.rpartition("site-packages/")[2].removeprefix(f"{ROOT}/").rpartition("/lib/")[2]
            name = f"{place}:{line} {function}" if line else function
            self.calls[name] += calls
            self.own[name] += round(own * 1e9)
            self.cumulative[name] += round(cumulative * 1e9)

    def __str__(self) -> str:
        def micro(nanoseconds: int) -> str:
            return f"{nanoseconds / self.steps / 1000:,.0f}"

        def top(times: Counter[str]) -> list[str]:
            return [
                f"{micro(spent):>9} µs {self.calls[name] / self.steps:9,.1f} calls  {name}"
                for name, spent in times.most_common(TOP)
            ]

        product = Counter({name: spent for name, spent in self.cumulative.items() if name.startswith(PRODUCT)})
        totals = (
            f"Each: {micro(self.own.total())} µs on the main thread, slowed by the profiler, and "
            f"{micro(self.other_threads)} µs of CPU on others, which are not profiled"
        )
        return "\n".join([totals, "Own time:", *top(self.own), "The product, with what it calls:", *top(product)])


class Profiles:
    """The profiles of the rows whose names hold `wanted`."""

    def __init__(self, wanted: str) -> None:
        self._wanted = wanted.casefold()
        self._rows: defaultdict[str, Profile] = defaultdict(Profile)

    async def timed(self, name: str, bot: Bot, scripts: list[Script], in_flight: int) -> Sample:
        """Time the scripts, and add to this row's profile if it is wanted."""
        if self._wanted not in name.casefold():
            return await bot.timed(scripts, in_flight)
        dump, profile = bot.process.folder / DUMP, self._rows[name]
        await bot.idle()
        bot.process.signal(signal.SIGUSR1)
        sample = await bot.timed(scripts, in_flight)
        bot.process.signal(signal.SIGUSR2)
        await bot.discord.until(dump.exists)
        profile.add(dump)
        dump.unlink()
        profile.steps += sum(map(len, scripts))
        return sample

    def __str__(self) -> str:
        return "\n".join(f"## Profile: {name}\n\n```\n{profile}\n```\n" for name, profile in self._rows.items())
