"""Automatic backups: when one is due, and which old ones go. The files themselves are the only record."""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct

from bot.store import copies, database, disk, facts
from bot.store.checking import Documents
from bot.store.errors import Unavailable, Unusable

# A copy that holds erased data goes this long before its days are up, since the bot looks only now and then.
_MARGIN = timedelta(hours=1)


class _State(Struct, frozen=True):
    """Enough of a database to tell whether it has changed. Every change to a campaign is an entry or an erasure."""

    newest_entry: tuple[int, bytes] | None = None
    last_erasure: float = 0
    restores: str | None = None
    version: int = 0


def _state(path: Path) -> _State:
    with database.opened(path) as (db, version):
        newest = db.execute("SELECT id, body FROM entries ORDER BY id DESC LIMIT 1").fetchone()
        (erased,) = db.execute("SELECT ifnull(max(at), 0) FROM erasures").fetchone()
        return _State(newest, erased, facts.read(copies.LOST, db), version)


class _Backup(Struct, frozen=True):
    path: Path
    taken: datetime
    state: _State  # Blank if the file cannot be read.

    def may_stay(self, overdue: float) -> bool:
        """Return whether it can be read, and was taken after the erasure at this time."""
        return bool(self.state.version) and self.state.last_erasure >= overdue


class Rotation:
    """The automatic backups of one database. A folder may also hold other databases' backups, and any other files."""

    def __init__(self, path: Path, folder: Path, keep: int, documents: Documents) -> None:
        self._path, self._folder, self._keep, self._documents = path, folder, keep, documents
        self._ending = f"-auto-{facts.in_file(path, 'database id')}.db"
        self._name = re.compile(f"{re.escape(path.stem)}-([0-9]{{8}}-[0-9]{{6}}){re.escape(self._ending)}")

    def tend(self, now: datetime) -> Path | None:
        """Take a backup if one is due, drop those that it makes needless, and return the new one.

        A backup is due once in each calendar day, so that a bot that runs for an hour a day never misses its turn.
        """
        with database.explained(f"Cannot use the backup folder {self._folder}"):
            self._clear_unfinished()
            backups, live, overdue = self._backups(), _state(self._path), self._overdue_erasure(now)
            changed = all(each.state != live for each in backups) if backups else live.newest_entry is not None
            done_today = any(each.taken.date() == now.date() and each.may_stay(overdue) for each in backups)
            new = self._take(now) if changed and not done_today else None
            self._drop_old([new, *backups] if new else backups, overdue)
        return new.path if new else None

    def _clear_unfinished(self) -> None:
        for file in self._folder.glob(f"*{self._ending}{disk.PARTIAL}*"):
            if self._name.match(file.name):
                file.unlink()

    def _backups(self) -> list[_Backup]:
        """Return the backups, newest first."""
        found = []
        for file in self._folder.glob(f"*{self._ending}"):
            if match := self._name.fullmatch(file.name):
                state = _State()
                with suppress(Unusable):
                    state = _state(file)
                found.append(_Backup(file, datetime.strptime(match[1], copies.DATED), state))
        return sorted(found, key=lambda each: each.taken, reverse=True)

    def _overdue_erasure(self, now: datetime) -> float:
        """Return the time of the latest erasure that no backup may still predate, or 0."""
        limit = (now - timedelta(days=self._keep) + _MARGIN).timestamp()
        with database.opened(self._path) as (db, _):
            return float(db.execute("SELECT ifnull(max(at), 0) FROM erasures WHERE at <= ?", (limit,)).fetchone()[0])

    def _take(self, now: datetime) -> _Backup:
        target = self._folder / f"{self._path.stem}-{now:{copies.DATED}}{self._ending}"
        self._folder.mkdir(0o700, exist_ok=True)  # A missing parent may be a drive that is not plugged in.
        with database.opened(self._path) as (db, _):
            (size,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
        if (short := size + disk.SPARE_BYTES - disk.free_bytes(target)) > 0:
            raise Unavailable(
                f"There is no room for a backup in {self._folder}. Free at least {short // 2**20 + 1:,} MiB there, "
                "or set BACKUP_DIR to a folder on another disk."
            )
        copies.take(self._path, target, self._documents)
        return _Backup(target, now, _state(target))

    def _drop_old(self, backups: list[_Backup], overdue: float) -> None:
        """Keep the first few that can be read and hold nothing overdue. If there is no such backup, keep them all."""
        kept = [each for each in backups if each.may_stay(overdue)][: self._keep]
        for each in backups:
            if kept and each not in kept:
                each.path.unlink()
