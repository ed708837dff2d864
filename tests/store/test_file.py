"""The database file: who may open it, and how it is upgraded and copied."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot import formats
from bot.store import checking, database
from bot.store.errors import Unavailable, Unusable
from bot.store.store import Store
from tests.fixtures.make import FOLDER
from tests.platforms import posix_only
from tests.store.shelf import KINDS, count, new_campaign, sql

FORMAT = len(database.migrations())
REBUILD = """
CREATE TABLE rebuilt (id INTEGER PRIMARY KEY AUTOINCREMENT, guild, discard_at, left_at, colour DEFAULT 'red');
INSERT INTO rebuilt (id, guild, discard_at, left_at) SELECT id, guild, discard_at, left_at FROM campaigns {where};
PRAGMA legacy_alter_table=ON;
DROP TABLE campaigns;
ALTER TABLE rebuilt RENAME TO campaigns;  -- A script may end in a comment."""


def check(path):
    return checking.check_file(path, formats.DOCUMENTS)


def files(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


@pytest.fixture
async def used(path):
    """A closed database with one campaign."""
    store = await Store.open(path, KINDS)
    await new_campaign(store)
    await store.close()
    return path


@pytest.fixture
def release(monkeypatch):
    """Pretend to be a later release, with these further migrations."""
    shipped = database.migrations()
    return lambda *scripts: monkeypatch.setattr(database, "migrations", lambda: [*shipped, *scripts])


@pytest.mark.parametrize(
    ("statements", "words"),
    [
        ([f"PRAGMA application_id={database.APPLICATION_ID}", f"PRAGMA user_version={FORMAT + 1}"], "newer"),
        (["CREATE TABLE recipes (name)"], "another program's"),
        (["PRAGMA application_id=7"], "another program's"),
        (["PRAGMA user_version=1"], "another program's"),
        ([], "not a database"),
    ],
)
@pytest.mark.parametrize("use", [database.claim, check, lambda path: database.backup(path, path.parent / "b")])
def test_a_file_that_is_not_ours_to_use_is_refused_untouched(tmp_path, statements, words, use):
    path = tmp_path / "other.db"
    path.write_text("" if statements else "A shopping list, of some length. " * 9)
    for statement in statements:
        sql(path, statement)
    before = files(tmp_path)
    with pytest.raises(Unusable, match=words):
        use(path)
    assert files(tmp_path) == before


async def test_a_migration_backs_up_first_and_keeps_every_row(used, release):
    before = dump(used)
    release(REBUILD.format(where=""), "CREATE TABLE extra (x);")
    for _ in range(2):
        store = await Store.open(used, KINDS)
        try:
            assert await count(store, 1) == 1
        finally:
            await store.close()
    [copy] = used.parent.glob(f"spellwright.format{FORMAT}.*.db")
    assert dump(copy) == before
    assert sql(used, "SELECT colour, (SELECT count(*) FROM extra) FROM campaigns") == [("red", 0)]
    assert sql(used, "PRAGMA user_version") == [(FORMAT + 2,)]


@pytest.mark.parametrize(
    ("script", "words"), [("DROP TABLE missing;", "no such table"), (REBUILD.format(where="WHERE 0"), "as it was")]
)
def test_a_migration_that_fails_changes_nothing(used, release, script, words):
    before = dump(used)
    release("DELETE FROM rows;", script)
    with pytest.raises(Unusable, match=words):
        database.claim(used)
    assert dump(used) == before
    release()
    database.claim(used)()


def test_the_second_format_spares_a_campaign_in_use_and_finds_people_whom_an_erasure_missed(tmp_path):
    path = shutil.copy(FOLDER / "format-1.db", tmp_path / "old.db")
    [(owner,)] = sql(path, "SELECT json_extract(CAST(doc AS TEXT), '$.owner') FROM rows WHERE kind = 'caster' LIMIT 1")
    sql(path, "DELETE FROM people")
    sql(path, "UPDATE campaigns SET left_at = iif(id = 1, 5, 1 << 40)")
    database.claim(path)()
    assert sql(path, "SELECT id, spared FROM campaigns") == [(1, 1), (2, 0)]
    assert (1, owner) in sql(path, "SELECT * FROM people")
    assert sql(path, "SELECT DISTINCT campaign FROM places") == [(1,), (2,)]


def test_there_is_no_migration_without_a_backup(used, release, monkeypatch):
    before = dump(used)
    release("DELETE FROM rows;")
    monkeypatch.setattr(database.time, "time", lambda: 5)
    (used.parent / f"spellwright.format{FORMAT}.5.db.partial").mkdir()
    with pytest.raises(Unusable, match="Cannot write the copy"):
        database.claim(used)
    assert dump(used) == before


def test_a_lock_that_may_pass_does_not_need_a_person(used, release, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    release("CREATE TABLE extra (x);")
    with closing(sqlite3.connect(used)) as db, pytest.raises(Unavailable, match="locked"):
        db.execute("BEGIN IMMEDIATE")
        database.claim(used)


@pytest.mark.parametrize("linked", [False, pytest.param(True, marks=posix_only)])
async def test_one_bot_at_a_time_by_whatever_name(path, tmp_path, monkeypatch, linked):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0)
    release, link = database.claim(path), tmp_path / "link.db"
    if linked:
        link.symlink_to(path)
    with pytest.raises(Unusable, match="Another Spellwright is using"):
        await Store.open(link if linked else path, KINDS)
    release()
    await (await Store.open(path, KINDS)).close()


@posix_only
async def test_only_its_owner_can_read_the_database_or_a_backup(store, path):
    await new_campaign(store)
    database.backup(path, path.parent / "copy.db")
    modes = {file.name: file.stat().st_mode & 0o077 for file in (path.parent, *path.parent.iterdir())}
    assert {"spellwright.db-wal", "copy.db"} < modes.keys() and not any(modes.values()), modes


async def test_a_backup_of_an_open_database_is_one_whole_file(store, path, tmp_path):
    await new_campaign(store)
    (folder := tmp_path / "backups").mkdir()
    (folder / "copy.db.partial").write_text("left by a crash, and no database at all " * 9)
    database.backup(path, folder / "copy.db")
    assert list(files(folder)) == ["copy.db"] and dump(folder / "copy.db") == dump(path)
