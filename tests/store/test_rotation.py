"""Automatic backups: when one is taken, and which are dropped."""

import shutil
from contextlib import nullcontext
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest

from bot import formats
from bot.store import database, disk, progress
from bot.store.errors import Damaged, Unavailable, Unusable
from bot.store.rotation import Rotation
from tests.platforms import posix_only
from tests.store.shelf import lengthen, spoil_entry, sql

MONDAY = datetime(2030, 1, 7, 20)


def tend(path, days=0.0, *, keep=7, now=MONDAY, folder="backups"):
    return Rotation(path, path.parent / folder, keep, formats.DOCUMENTS).tend(now + timedelta(days))


def backups(path):
    return sorted((path.parent / "backups").iterdir())


def play_days(path, days, **how):
    taken = []
    for day in days:
        lengthen(path)
        taken.append(tend(path, day, **how))
    return taken


def test_one_is_taken_each_day_on_which_anything_has_changed(played):
    first = tend(played)
    assert sql(first, "SELECT * FROM entries") == sql(played, "SELECT * FROM entries")
    lengthen(played)
    assert tend(played, 0.1) is None
    second = tend(played, 0.9)  # Less than 24 hours later, as for a bot that runs for an hour a day.
    assert tend(played, 2) is None and tend(played, 200) is None
    assert backups(played) == [first, second]


def test_a_database_with_no_campaign_gets_none(path):
    database.claim(path)()
    assert tend(path) is None and not (path.parent / "backups").exists()


@pytest.mark.parametrize("keep", [1, 7])
def test_the_last_few_are_kept(played, keep):
    taken = play_days(played, range(9), keep=keep)
    assert backups(played) == taken[-keep:]


def test_a_clock_that_was_wrong_neither_stops_backups_nor_drops_the_new_one(played):
    play_days(played, [3650, 3651], keep=2)
    today, again = play_days(played, [0, 0.01], keep=2)
    assert today in backups(played) and again is None


def test_only_its_own_files_are_deleted(played, spellwright, tmp_path):
    """Another database of the same name, such as one made after this one was lost, shares the folder."""
    first = tend(played)
    other = tmp_path / "other" / played.name
    database.claim(other)()
    [(other_id,)] = sql(other, "SELECT value FROM facts WHERE name = 'database id'")
    strangers = [f"spellwright-20200101-000000-auto-{other_id}.db", f"kept {first.name}", f"{first.name}.gpg", "notes"]
    for name in strangers:
        shutil.copy(first, first.with_name(name))
    spellwright("backup", first.parent)
    others = set(backups(played)) - {first}
    newest = play_days(played, [1, 2], keep=1)[-1]
    assert len(others) == 5 and set(backups(played)) == {newest, *others}


def test_no_good_copy_is_dropped_for_one_that_fails_its_check(played):
    good = tend(played, keep=1)
    lengthen(played)
    spoil_entry(played, 30)
    with pytest.raises(Damaged, match="entry #30"):
        tend(played, 1, keep=1)
    assert backups(played) == [good]


def test_a_copy_that_has_been_ruined_is_replaced(played):
    tend(played).write_text("ruined " * 99)
    assert [tend(played, 0.01)] == backups(played)


def test_room_is_left_for_play(played, monkeypatch):
    needed = played.stat().st_size + disk.SPARE_BYTES
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=needed - 1))
    with pytest.raises(Unavailable, match="Free at least 1 MiB"):
        tend(played)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=needed))
    assert [tend(played)] == backups(played)


def test_a_folder_on_a_drive_that_is_not_there_is_not_made(played):
    with pytest.raises(Unusable, match="Cannot use the backup folder"):
        tend(played, folder="drive/backups")


@posix_only
def test_only_its_owner_can_read_a_backup(played):
    taken = tend(played)
    assert not (taken.stat().st_mode | taken.parent.stat().st_mode) & 0o077


@pytest.mark.parametrize(
    ("erasing", "trace"),
    [("as dave\n/forget-me confirm:true", b"at the miller"), ("as dm\n/campaign delete\npress Confirm", b"the miller")],
)
async def test_copies_from_before_an_erasure_go_in_time_though_nothing_else_changes(party, erasing, trace):
    path, now = party.database, datetime.now()
    await party("/cast fireball at the miller")
    ancient = tend(path, -90, now=now)
    await party("/roll d6")
    today = tend(path, now=now)
    await party(erasing)
    clean = tend(path, 1, now=now)
    assert tend(path, 6.9, now=now) is None and backups(path) == [ancient, today, clean]
    assert [trace in each.read_bytes() for each in backups(path)] == [True, True, False]
    tend(path, 7, now=now)
    assert backups(path) == [clean]


def test_a_copy_from_before_an_erasure_stays_until_a_newer_one_has_passed(played):
    old = tend(played)
    sql(played, f"INSERT INTO erasures VALUES ({MONDAY.timestamp() + 60})")
    spoil_entry(played, 30)
    with pytest.raises(Damaged):
        tend(played, 30)
    assert backups(played) == [old]


async def test_forget_me_says_how_long_the_backups_last(table):
    assert "Any older backups still hold your id" in await table("/forget-me")
    table.bot.desk.service.store.backup_days = 3
    for line in "/forget-me", "/forget-me confirm:true":
        assert "I delete them within 3 days" in await table(line)


def test_a_backup_is_of_one_moment_while_writes_go_on(played, monkeypatch):
    def write_at_each_step(what, _):
        return nullcontext(lambda _: what.startswith("Copying") and lengthen(played))

    monkeypatch.setattr(database, "COPY_PAGES", 4)
    before = sql(played, "SELECT * FROM entries")
    token = progress.watcher.set(write_at_each_step)
    try:
        taken = tend(played)
    finally:
        progress.watcher.reset(token)
    assert (
        sql(taken, "SELECT * FROM entries") == before and len(sql(played, "SELECT id FROM entries")) > len(before) + 3
    )
