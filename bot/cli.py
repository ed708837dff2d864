"""The `spellwright` command. Each subcommand imports only what it needs, so that each starts quickly."""

import argparse
import io
import sys
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from bot import __version__, settings
from bot.hosting import progressbars
from bot.store.errors import Damaged, Unavailable, Unusable, damage_advice

NEEDS_A_PERSON = 78  # EX_CONFIG: restarting would not help, and would use up Discord's daily logins.

ABOUT = """Spellwright keeps the books for spellcasters in play-by-post games on Discord.

  spellwright play   Try it here, on a sample party. It needs no account.
  spellwright run    Connect to Discord. The first run asks for a token, unless DISCORD_TOKEN is set."""


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("spellwright", description=ABOUT, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--version", action="version", version=f"Spellwright {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    play = commands.add_parser("play", help="try the bot at this terminal, without Discord")
    play.add_argument("--empty", action="store_true", help="start with no sample party, as the DM")
    play.add_argument("--db", type=Path, metavar="FILE", help="keep the campaigns in this file")
    play.add_argument("--json", action="store_true", help="answer each line with one line of JSON")
    play.set_defaults(do=_play)
    commands.add_parser("run", help="connect to Discord").set_defaults(do=_run)
    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, nargs="?", help="a new file, or a folder for a dated one (default: here)")
    backup.add_argument("--split", action="store_true", help="copy only the servers on the shards in SHARD_IDS")
    backup.set_defaults(do=_backup)
    restore = commands.add_parser("restore", help="list the backups, or put one back")
    restore.add_argument("file", type=Path, nargs="?", help="the backup to put back (leave it out to list them)")
    restore.set_defaults(do=_restore)
    commands.add_parser("doctor", help="check the settings, database, backups and connection").set_defaults(do=_doctor)
    return parser


def _fail(words: object, status: int = NEEDS_A_PERSON) -> int:
    print(words, file=sys.stderr)
    return status


def _play(arguments: argparse.Namespace) -> int:
    from bot import play

    try:
        return play.main(arguments.empty, arguments.db, arguments.json)
    except Damaged as error:
        return _fail(f"{arguments.db} is damaged: {error}. Choose another file.")


def _run(_: argparse.Namespace) -> int:
    chosen = settings.load()
    from bot import daemon

    return daemon.run(chosen)


def _backup(arguments: argparse.Namespace) -> int:
    from bot import formats
    from bot.store import copies

    target: Path = arguments.file or Path()
    if target.is_dir():
        target /= f"spellwright-{datetime.now():{copies.DATED}}.db"
    chosen = settings.load()
    if arguments.split and not chosen.shards.ids:
        return _fail("--split needs SHARD_COUNT and SHARD_IDS, like SHARD_COUNT=2 SHARD_IDS=1.")
    contents = copies.take(chosen.database, target, formats.DOCUMENTS, chosen.shards.hold if arguments.split else None)
    print(f"{target}: {contents}")
    return 0


def _restore(arguments: argparse.Namespace) -> int:
    from bot.hosting import restoring

    chosen = settings.load()
    print(restoring.restore(chosen, arguments.file) if arguments.file else restoring.listing(chosen))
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
    progressbars.show()
    try:
        return int(arguments.do(arguments))
    except Damaged as error:
        return _fail(damage_advice(settings.load().database, error))
    except (settings.BadSetting, Unusable) as error:
        return _fail(error)
    except Unavailable as error:
        return _fail(error, 1)
    except KeyboardInterrupt:
        return 130
