"""Measure `spellwright run` beside a bare discord.py bot, on a loopback stand-in for Discord, and print Markdown."""

import argparse
import asyncio
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import backup, casts, commands, holds, lookups, machine, much_homebrew, panel, report, scale, terminal
from benchmarks.bench import Bench
from benchmarks.profiles import Profiles

SECTIONS = {
    "cast": casts.cpu,
    "throughput": casts.throughput,
    "autocomplete": lookups.autocomplete,
    "odds": lookups.odds,
    "panel": panel.every_control,
    "commands": commands.every_command,
    "holds": holds.longest,
    "backup": backup.longest,
    "homebrew": much_homebrew.many_campaigns,
    "scale": scale.scale,
    "disk": casts.disk,
    "terminal": terminal.start,
}
CAN_PROFILE = [name for name in SECTIONS if name not in ("backup", "disk", "terminal")]


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="fewer rounds, and a tenth of the large database")
    parser.add_argument("--every-row", action="store_true", help="show all of a long table, not just its worst")
    parser.add_argument("--profile", choices=CAN_PROFILE, metavar="SECTION", help="print its profiles, not its table")
    parser.add_argument("--rows", default="", metavar="TEXT", help="profile only the rows whose names hold this")
    parser.add_argument("--folder", type=Path, default=Path("/var/tmp"), help="for 3 GB of databases (%(default)s)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}: choose from {', '.join(SECTIONS)}")
    if arguments.profile and arguments.sections:
        parser.error("--profile runs its own section: name no others")
    if not arguments.folder.is_dir() or machine.file_system(arguments.folder) in machine.IN_MEMORY:
        parser.error(f"{arguments.folder} is not a folder on a real disk: give one with --folder")
    return arguments


async def _measure(bench: Bench, sections: list[str]) -> None:
    """Run the sections and print their tables, which are the last part of docs/performance.md."""
    quick = " This was a quick run." if bench.quick else ""
    about = report.wrapped(f"{machine.describe(bench.folder)} A figure in bold misses its goal.{quick}")
    print(f"## Figures\n\n{about}")
    for name in sections:
        start = time.perf_counter()
        for table in await SECTIONS[name](bench):
            print(f"\n{table}", flush=True)
        print(f"[{name}: {time.perf_counter() - start:.0f} s]", file=sys.stderr)


def main() -> None:
    arguments = _arguments()
    with TemporaryDirectory(prefix="spellwright-benchmarks-", dir=arguments.folder.resolve()) as folder:
        bench = Bench(Path(folder), arguments.quick, every_row=arguments.every_row)
        if arguments.profile:
            bench.profiles = Profiles(arguments.rows)
            asyncio.run(SECTIONS[arguments.profile](bench))
            print(bench.profiles)
        else:
            asyncio.run(_measure(bench, arguments.sections or list(SECTIONS)))


if __name__ == "__main__":
    main()
