"""`spellwright restore`: listing the backups, and putting one back."""

import shlex
import time
from datetime import datetime
from pathlib import Path

from bot import formats
from bot.rules.core import text
from bot.settings import Settings, need_writable
from bot.store import copies
from bot.store.errors import Damaged, Unusable

_LIST = "`spellwright restore` lists the backups."


def backups(settings: Settings) -> list[copies.Copy]:
    """Return the backups in their own folder, beside the database and in the present folder, newest first."""
    return copies.find(settings.database, [settings.backup_folder, settings.database.parent, Path()])


def newest(found: list[copies.Copy]) -> copies.Copy | None:
    """Return the first of these that opens. A database that a restore replaced does not count as a backup."""
    return next((each for each in found if each.contents and not copies.was_replaced(each.path)), None)


def age(moment: float) -> str:
    """Return how long ago a moment was, such as "3 hours ago"."""
    seconds = time.time() - moment
    for unit, length in ("day", 24 * 3600), ("hour", 3600), ("minute", 60):
        if seconds >= length:
            return f"{text.count(int(seconds // length), unit)} ago"
    return "just now"


def _when(moment: float) -> str:
    return f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M} ({age(moment)})"


def listing(settings: Settings) -> str:
    """Return each backup's date, counts and file, and the command that restores the newest."""
    found = backups(settings)
    if not found:
        return f"There is no backup in {settings.backup_folder}. To use another, type `spellwright restore FILE`."
    lines = [f"{_when(each.taken)}: {each.contents or 'cannot be opened'}\n    {each.path}" for each in found]
    example = shlex.quote(str(likely.path)) if (likely := newest(found)) else "FILE"
    return "\n".join([*lines, "", "To put one back, stop the bot and name its file:", f"spellwright restore {example}"])


def restore(settings: Settings, file: Path) -> str:
    """Put a backup back, and return what to tell the host. A bare name may be that of any backup in the list."""
    if not file.is_file():
        listed = [each.path for each in backups(settings) if each.path.name == str(file)]
        if not listed:
            raise Unusable(f"There is no file {file}. {_LIST}")
        file = listed[0]
    if file.name.endswith((".jsonl.gz", ".jsonl")):
        raise Unusable(f"{file} is the export of one campaign. Give it to `/campaign restore` in Discord.")
    need_writable(settings.database)
    try:
        backup, kept = copies.restore(file, settings.database, formats.DOCUMENTS)
    except Damaged as error:
        raise Unusable(f"{file} is damaged, or is not a backup: {error}. Nothing was changed. {_LIST}") from None
    lines = [
        f"Restored the backup of {_when(backup.taken)}: {backup.contents}.",
        f"The database that it replaced is kept as {kept}" if kept else "",
        "You can start the bot again.",
    ]
    return "\n".join(filter(None, lines))
