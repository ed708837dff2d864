"""The `spellwright` command. Each subcommand imports only what it needs, so that each starts quickly."""

import argparse
import io
import sys
import time
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from bot import settings
from bot.store.errors import Unavailable, Unusable

NEEDS_A_PERSON = 78  # EX_CONFIG: restarting would not help, and would use up Discord's daily logins.

ABOUT = """Spellwright keeps the books for spellcasters in play-by-post games on Discord.

  spellwright play   Try it here, on a sample party. It needs no account.
  spellwright run    Connect to Discord, with DISCORD_TOKEN from the environment or .env."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("spellwright", description=ABOUT, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    play = commands.add_parser("play", help="the real bot at a prompt, without Discord")
    play.add_argument("--empty", action="store_true", help="start with no sample party, as the DM")
    play.add_argument("--db", type=Path, metavar="FILE", help="keep the campaigns in this file")
    play.add_argument("--json", action="store_true", help="answer each line with one line of JSON")
    play.set_defaults(do=_play)
    commands.add_parser("run", help="connect to Discord").set_defaults(do=_run)
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, nargs="?", help="a new file, or a folder for a dated one (default: here)")
    backup.add_argument("--split", action="store_true", help="copy only the servers on the shards in SHARD_IDS")
    backup.set_defaults(do=_backup)
    commands.add_parser("doctor", help="check the settings, database and connection").set_defaults(do=_doctor)
    return parser


def _fail(words: object, status: int = NEEDS_A_PERSON) -> int:
    print(words, file=sys.stderr)
    return status


def _play(arguments: argparse.Namespace) -> int:
    from bot import play

    return play.main(arguments.empty, arguments.db, arguments.json)


def _run(_: argparse.Namespace) -> int:
    chosen = settings.load()
    if not chosen.token:
        return _fail(settings.TOKEN_MISSING)
    from bot import daemon

    return daemon.run(chosen)


def _backup(arguments: argparse.Namespace) -> int:
    from bot.store import copies, database

    target: Path = arguments.file or Path()
    if target.is_dir():
        target /= f"spellwright-{datetime.now():%Y%m%d-%H%M%S}.db"
    chosen = settings.load()
    if arguments.split and not chosen.shards.ids:
        return _fail("--split needs SHARD_COUNT and SHARD_IDS, like SHARD_COUNT=2 SHARD_IDS=1.")
    began = time.time()
    database.backup(chosen.database, target)
    copies.stamp(target, began)
    if arguments.split:
        copies.keep_only(target, chosen.shards.hold)
    print(f"{target}: {database.check(target)}")
    return 0


def _doctor(_: argparse.Namespace) -> int:
    from bot import doctor

    return 0 if doctor.examine(settings.load()) else 1


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # On Windows it may lack letters of the bot's name, or of a path.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    arguments = parser.parse_args(argv)
    if "do" not in arguments:
        parser.print_help()
        return 0
    try:
        return int(arguments.do(arguments))
    except (settings.BadSetting, Unusable) as error:
        return _fail(error)
    except Unavailable as error:
        return _fail(error, 1)
    except KeyboardInterrupt:
        return 130
