"""`spellwright restore`, and what a kill or a full disk leaves of a backup or a restore."""

import itertools
import os
import shlex
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path

import pytest

from bot import cli, formats
from bot.store import checking, database, disk
from bot.store.errors import Unavailable
from bot.store.rotation import Rotation
from tests.fixtures.make import FOLDER
from tests.harness import new_table
from tests.platforms import posix_only
from tests.store.disks import filled, small_disk
from tests.store.shelf import lengthen, spoil_entry, sql

BACKED_UP, PLAYED = 78, 578  # The entries in the fixture, and after more play.
BACKUP = "spellwright-20200101-000000.db"
FILE_EVENTS = {"open", "os.rename", "os.remove", "os.mkdir", "shutil.copyfile", "sqlite3.connect"}


def entries(path):
    """Check the whole file, and return how many entries it has."""
    return checking.check_file(path, formats.DOCUMENTS).entries


def daily_backup(path, day):
    return Rotation(path, path.parent / "backups", 1, formats.DOCUMENTS).tend(datetime(2030, 1, day))


@pytest.fixture
def moved_on(played, spellwright):
    """A database with one backup, and later play that is still in its write-ahead log, as after a kill."""
    assert entries(played) == BACKED_UP
    daily_backup(played, 1)
    with closing(sqlite3.connect(played)) as open_meanwhile:
        open_meanwhile.execute("SELECT 1 FROM facts").fetchall()
        lengthen(played, PLAYED - BACKED_UP)
        left = {file: file.read_bytes() for file in (played, disk.beside(played, "-wal"))}
    for file, content in left.items():
        file.write_bytes(content)
    return played


def the_backup(path):
    [backup] = path.parent.glob("backups/*.db")
    return backup


def test_the_list_has_dates_and_counts_and_its_last_line_restores(moved_on, spellwright):
    status, output = spellwright("restore")
    assert status == 0 and f"{datetime.now():%Y-%m-%d}" in output and f"2 campaigns, {BACKED_UP} entries" in output
    status, output = spellwright(*shlex.split(output.splitlines()[-1])[1:])
    [kept] = moved_on.parent.glob("*.replaced.*")
    assert status == 0 and str(kept) in output and (entries(moved_on), entries(kept)) == (BACKED_UP, PLAYED)

    listed = spellwright("restore")[1]
    assert f"{PLAYED} entries\n    {kept}" in listed and str(kept) not in listed.splitlines()[-1]
    assert spellwright("restore", kept.name)[0] == 0
    assert entries(moved_on) == PLAYED and len(list(moved_on.parent.glob("*.replaced.*"))) == 2


def test_with_no_backup_the_list_says_so(played, spellwright):
    assert "There is no backup in" in spellwright("restore")[1]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda file, good: None, "There is no file"),
        (lambda file, good: file.touch(), "is empty"),
        (lambda file, good: file.write_text("A shopping list. " * 99), "is damaged, or is not a backup"),
        (lambda file, good: file.write_bytes(good.read_bytes()[:100_000]), "is damaged"),
        (lambda file, good: spoil_entry(shutil.copy(good, file), 30), "entry #30"),
        (lambda file, good: sql(file, "CREATE TABLE recipes (name)"), "another program's"),
        (lambda file, good: sql(shutil.copy(good, file), "PRAGMA user_version=99"), "newer Spellwright"),
        pytest.param(lambda file, good: file.symlink_to("data/spellwright.db"), "itself", marks=posix_only),
    ],
)
def test_a_file_that_fails_its_check_changes_nothing(moved_on, spellwright, make, words):
    make(Path("chosen.db"), the_backup(moved_on))
    status, output = spellwright("restore", "chosen.db")
    assert status == 78 and words in output
    assert entries(moved_on) == PLAYED and not list(moved_on.parent.glob("*.replaced.*"))


def test_an_export_is_sent_to_its_own_command(played, spellwright):
    assert "`/campaign restore`" in spellwright("restore", FOLDER / "format-2.jsonl.gz")[1]


def test_a_database_that_another_program_has_open_is_not_replaced(moved_on, spellwright, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    with closing(sqlite3.connect(moved_on)) as db:
        db.execute("SELECT 1 FROM facts").fetchall()
        status, output = spellwright("restore", the_backup(moved_on))
    assert status == 1 and "Close the other program" in output and entries(moved_on) == PLAYED


@pytest.mark.parametrize(
    "ruin",
    [
        lambda path: path.write_bytes(b"\xff" * 50_000),
        lambda path: path.write_bytes(path.read_bytes()[:20_000]),
        lambda path: sql(path, "PRAGMA user_version=99"),
        lambda path: path.unlink(),
    ],
)
def test_a_database_that_is_damaged_newer_or_gone_is_restored(moved_on, spellwright, ruin):
    ruin(moved_on)
    kept = int(moved_on.exists())
    assert spellwright("restore", the_backup(moved_on))[0] == 0
    assert entries(moved_on) == BACKED_UP and len(list(moved_on.parent.glob("*.replaced.*.db"))) == kept


async def test_a_backup_in_format_1_restores_on_a_new_machine_and_is_played_on(spellwright, path, monkeypatch):
    monkeypatch.setenv("SPELLWRIGHT_DB", str(path))
    assert spellwright("restore", shutil.copy(FOLDER / "format-1.db", "old.db"))[0] == 0
    async with new_table(path) as table:
        assert "6/16 SP" in await table("/status caster:Dave")


def killed_at(step, work):
    """Do the work in a child process that gets SIGKILL just before its nth file operation. Return whether it did."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, -signal.SIGKILL)
        return bool(status)
    steps, status = itertools.count(), 1
    try:
        sys.addaudithook(lambda event, _: event in FILE_EVENTS and next(steps) == step and signal.raise_signal(9))
        work()
        status = 0
    finally:
        os._exit(status)


def after_each_kill(path, work, monkeypatch):
    """Yield after killing the work at each step in turn, always starting from the same files."""
    monkeypatch.setattr(database, "COPY_PAGES", 8)  # Each step of a copy is then a place to be killed.
    pristine = shutil.copytree(path.parent, path.parent.with_name("pristine"))
    for step in itertools.count():
        if not killed_at(step, work):
            assert step > 15
            return
        yield
        shutil.rmtree(path.parent)
        shutil.copytree(pristine, path.parent)


@posix_only
def test_a_restore_that_is_killed_at_any_step_loses_nothing_and_can_be_run_again(moved_on, spellwright, monkeypatch):
    backup, outcomes = the_backup(moved_on), set()
    for _ in after_each_kill(moved_on, lambda: cli.main(["restore", str(backup)]), monkeypatch):
        kept = [entries(file) for file in moved_on.parent.glob("*.replaced.*.db")]
        outcomes.add((entries(moved_on), *kept))
        assert entries(backup) == BACKED_UP
        assert spellwright("restore", backup)[0] == 0 and entries(moved_on) == BACKED_UP
        assert not list(moved_on.parent.glob("*.partial*"))
    assert outcomes == {(PLAYED,), (PLAYED, PLAYED), (BACKED_UP, PLAYED)}


@posix_only
def test_a_daily_backup_that_is_killed_at_any_step_leaves_a_whole_one_and_is_tidied(moved_on, monkeypatch):
    folder, outcomes = moved_on.parent / "backups", set()
    for _ in after_each_kill(moved_on, lambda: daily_backup(moved_on, 2), monkeypatch):
        outcomes.add(tuple(map(entries, sorted(folder.glob("*.db")))))
        assert entries(moved_on) == PLAYED
        daily_backup(moved_on, 3)
        assert list(map(entries, folder.iterdir())) == [PLAYED]
    assert outcomes - {(PLAYED,)} == {(BACKED_UP,), (BACKED_UP, PLAYED)}


@posix_only
def test_a_backup_by_hand_that_is_killed_leaves_a_whole_file_or_none(moved_on, monkeypatch):
    target, outcomes = moved_on.with_name(BACKUP), set()
    for _ in after_each_kill(moved_on, lambda: cli.main(["backup", str(target)]), monkeypatch):
        outcomes.add(entries(target) if target.exists() else None)
        assert entries(moved_on) == PLAYED
    assert outcomes == {None, PLAYED}


@pytest.fixture
def cramped(moved_on, tmp_path, monkeypatch):
    """Yield the same database on a small disk with more and more room, until there is enough for anything."""

    def rooms():
        for room in range(0, 1_400_000, 100_000):
            path = shutil.copytree(moved_on.parent, mount / "data") / moved_on.name
            monkeypatch.setenv("SPELLWRIGHT_DB", str(path))
            yield path, filled(mount, room)
            shutil.rmtree(path.parent)

    with small_disk(tmp_path / "disk", 4 * 2**20) as mount:
        yield rooms()


def test_a_restore_on_a_full_disk_loses_nothing(cramped, spellwright):
    outcomes = set()
    for path, full in cramped:
        with full:
            status, output = spellwright("restore", the_backup(path))
        assert not status or "Free some disk space" in output
        assert entries(the_backup(path)) == BACKED_UP and not list(path.parent.glob("*.partial*"))
        outcomes.add((status, entries(path), *map(entries, path.parent.glob("*.replaced.*"))))
    assert outcomes == {(1, PLAYED), (0, BACKED_UP, PLAYED)}


def test_a_disk_that_fills_during_a_daily_backup_leaves_the_old_one(cramped, monkeypatch):
    monkeypatch.setattr(disk, "SPARE_BYTES", -(2**30))  # As if the room had gone after it was counted.
    outcomes = set()
    for path, full in cramped:
        try:
            with full:
                taken = bool(daily_backup(path, 2))
        except Unavailable:
            taken = False
        outcomes.add((taken, entries(path), *map(entries, path.parent.glob("backups/*"))))
    assert outcomes == {(False, PLAYED, BACKED_UP), (True, PLAYED, PLAYED)}


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_limit_on_the_size_of_files_loses_nothing(moved_on, spellwright, command):
    """This needs no mount, so it runs for any user."""
    resource = pytest.importorskip("resource")
    backup, limits = the_backup(moved_on), resource.getrlimit(resource.RLIMIT_FSIZE)

    def work():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
        assert cli.main([command, str(backup if command == "restore" else BACKUP)]) == 1

    assert not killed_at(-1, work)
    assert (entries(moved_on), entries(backup)) == (PLAYED, BACKED_UP) and not list(Path().rglob("*.partial*"))
    assert not Path(BACKUP).exists()
