"""Settings, `backup` and `doctor`. Whatever has a token is tried on the stand-in, in tests/wire."""

import asyncio
import os
import re
import shutil
import sqlite3
import ssl
import subprocess
import sys
import time
from contextlib import closing, redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest
from msgspec import json, msgpack

from bot import __version__, daemon, settings
from bot.store import database
from bot.ui import failures
from tests.fixtures.make import FOLDER
from tests.platforms import posix_only
from tests.store.shelf import SETTINGS, lengthen, spoil_entry, sql

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.usefixtures("bare_folder")


@pytest.fixture
def made(path, monkeypatch):
    monkeypatch.setenv("SPELLWRIGHT_DB", str(path))
    database.claim(path)()
    return path


def test_bare_it_explains_both_ways_in(spellwright):
    status, output = spellwright()
    assert status == 0 and all(words in output for words in ("spellwright play", "spellwright run", "DISCORD_TOKEN"))


def test_the_example_lists_every_setting_and_changes_none(tmp_path):
    defaults = settings.load()
    example = shutil.copy(ROOT / ".env.example", tmp_path / ".env")
    assert re.findall(r"^(\w+)=", example.read_text(), re.MULTILINE) == list(SETTINGS)
    assert settings.load() == defaults
    assert defaults.database.parts[-2:] == ("spellwright", "spellwright.db") and defaults.database.is_absolute()


def test_the_environment_overrides_a_file_saved_by_notepad(tmp_path, monkeypatch):
    lines = '\ufeffDISCORD_TOKEN="Bot abc.def" \r\nSPELLWRIGHT_DB=~/my games.db\r\nSHARD_COUNT=2\r\nSHARD_IDS=3, 1\r\n'
    Path(".env").write_bytes(lines.encode())
    monkeypatch.setenv("SHARD_COUNT", "4")
    found = settings.load()
    assert found == settings.Settings(
        "abc.def", tmp_path / "my games.db", settings.Shards(4, (1, 3)), tmp_path / "backups"
    )
    assert "abc.def" not in repr(found)
    assert [found.shards.hold(guild << 22) for guild in range(4, 8)] == [False, True, False, True]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"SHARD_COUNT=0", "SHARD_COUNT must be"),
        (b"SHARD_COUNT=two", "SHARD_COUNT must be"),
        (b"SHARD_IDS=0", "SHARD_IDS needs"),
        (b"SHARD_COUNT=2\nSHARD_IDS=2", "SHARD_IDS needs"),
        (b"SHARD_COUNT=2\nSHARD_IDS=-1", "SHARD_IDS needs"),
        ("DISCORD_TOKEN=“abc”".encode(), "Copy it again"),
        pytest.param(b"SPELLWRIGHT_DB=~nobody-at-all/x.db", "full path", marks=posix_only),
        (rb'SPELLWRIGHT_DB="C:\Users\tom\bot.db"', "Leave the quotes out"),
        *((f"BACKUP_KEEP={typed}".encode(), "BACKUP_KEEP must be") for typed in ("-1", "seven", "7 days", "366", "²")),
        (b"PRIVACY_URL=see the pinned post", "address of a web page"),
        ("SHARD_COUNT=1".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_bad_setting_names_its_fix(content, words):
    Path(".env").write_bytes(content)
    with pytest.raises(settings.BadSetting, match=words):
        settings.load()


def test_a_bad_setting_needs_a_person_and_the_service_knows_it(spellwright, monkeypatch):
    monkeypatch.setenv("SHARD_COUNT", "0")
    status, output = spellwright("backup")
    assert "SHARD_COUNT" in output
    assert f"\nRestartPreventExitStatus={status}\n" in (ROOT / "deploy/spellwright.service").read_text()


def test_backup_dates_its_file(spellwright, made):
    status, output = spellwright("backup")
    [copy] = Path().glob("spellwright-2*.db")
    assert status == 0 and f"{copy}: format" in output


@pytest.mark.parametrize(("target", "words"), [("data/spellwright.db", "exists already"), ("no/b.db", "no folder no")])
def test_backup_overwrites_nothing_and_makes_no_folder(spellwright, made, target, words):
    status, output = spellwright("backup", target)
    assert status and words in output and list(Path().iterdir()) == [Path("data")]


def test_a_name_that_the_output_cannot_encode_is_no_failure(spellwright, made):
    """On Windows, output to a file or a pipe is in the local code page."""
    with Path("said").open("w", encoding="cp1252") as said, redirect_stdout(said):
        assert spellwright("backup", "魔法.db")[0] == 0
    assert b".db: format" in Path("said").read_bytes()


def test_backup_without_a_database_makes_none(spellwright, tmp_path, path, monkeypatch):
    monkeypatch.setenv("SPELLWRIGHT_DB", str(path))
    status, output = spellwright("backup")
    assert status and "There is no database" in output and not any(tmp_path.iterdir())


def test_doctor_without_a_token_checks_the_rest(spellwright, made):
    status, output = spellwright("doctor")
    assert status == 1 and "PROBLEM Discord: Not tried" in output
    assert "ok      Settings" in output and f"ok      Database: {made}: format" in output


def _overwrite_a_page(path, _):
    [(size,)] = sql(path, "PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek(2 * size)
        file.write(b"\xff" * size)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (_overwrite_a_page, "is damaged.*`spellwright restore`"),
        (lambda path, _: sql(path, "INSERT INTO people VALUES (9, 9)"), "is damaged.*`spellwright restore`"),
        (lambda path, _: sql(path, "PRAGMA user_version=99"), "newer Spellwright"),
        pytest.param(lambda path, _: path.chmod(0o644), "chmod 600", marks=posix_only),
        (lambda path, patch: patch.setenv("SPELLWRIGHT_DB", str(path / "inside.db")), "cannot be written"),
        (lambda _, patch: patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=9)), "nearly full"),
    ],
)
def test_doctor_finds_what_is_wrong_with_the_database(spellwright, made, monkeypatch, spoil, words):
    spoil(made, monkeypatch)
    assert re.search(f"PROBLEM Database: .*{words}", spellwright("doctor")[1])


@pytest.mark.parametrize("quote", ["", "'"])
def test_a_windows_path_keeps_its_backslashes(quote):
    Path(".env").write_text(rf"SPELLWRIGHT_DB={quote}C:\Users\tom\bot.db{quote}")
    assert str(settings.load().database) == r"C:\Users\tom\bot.db"


@pytest.mark.parametrize("what", ["the file", "its folder"])
def test_a_read_only_database_is_named_before_the_bot_starts(spellwright, made, monkeypatch, what):
    locked = made if what == "the file" else made.parent
    monkeypatch.setattr(os, "access", lambda path, _: path != locked)  # No mode keeps root out.
    monkeypatch.setattr(daemon, "serve", None)
    assert f"PROBLEM Database: {locked} cannot be written: it is read-only" in spellwright("doctor")[1]
    with pytest.raises(settings.BadSetting, match="read-only"):
        daemon.run(settings.load())


def test_missing_certificates_are_not_blamed_on_the_network():
    place = SimpleNamespace(host="localhost", port=443, is_ssl=True)
    error = aiohttp.ClientConnectorCertificateError(place, ssl.SSLCertVerificationError("no local issuer"))
    assert "ca-certificates" in failures.diagnose(error) and "network" not in failures.diagnose(error)
    assert "network" in failures.diagnose(ConnectionRefusedError())


async def test_a_split_copy_keeps_nothing_of_another_shards_servers(spellwright, table, monkeypatch):
    await table("/campaign start name:Barrowmaze")
    monkeypatch.setenv("SPELLWRIGHT_DB", str(table.database))
    assert "needs SHARD_COUNT" in spellwright("backup", "--split")[1]
    monkeypatch.setenv("SHARD_COUNT", "2")
    for shard, campaigns in (0, 1), (1, 0):  # The table's server is on shard 0.
        monkeypatch.setenv("SHARD_IDS", str(shard))
        assert ("1 campaign, 1 entry" if campaigns else "0 campaigns, 0 entries") in spellwright(
            "backup", "--split", f"{shard}.db"
        )[1]
        assert (b"Barrowmaze" in await asyncio.to_thread(Path(f"{shard}.db").read_bytes)) == bool(campaigns)
    assert "Barrowmaze" in await table("/party")


async def test_a_button_from_after_a_restored_backup_acts_on_nothing(spellwright, party, monkeypatch):
    monkeypatch.setenv("SPELLWRIGHT_DB", str(party.database))
    await party("/rest 1h\nin table/cellar")
    assert spellwright("backup", "copy.db")[0] == 0
    await party("as zed\n/rest 1h")
    await party.raw.stop()
    assert spellwright("restore", "copy.db")[0] == 0
    await party.raw.start()
    await party("in table/attic\n/rest 8h")  # It has the lost rest's number.
    await party.restart()
    assert "restored a backup" in await party("in table/cellar\npress Pass")
    assert (await party("in table/attic\npress Pass")).posted
    assert (await party("as dave\nin table\npress Pass")).posted


def test_the_version_is_told_when_asked_and_by_doctor(spellwright, capsys):
    with pytest.raises(SystemExit, match="0"):
        spellwright("--version")
    assert capsys.readouterr().out == f"Spellwright {__version__}\n"
    assert spellwright("doctor")[1].startswith(f"Spellwright {__version__}\n")


def test_the_screenshot_script_has_help_without_its_libraries():
    done = subprocess.run([sys.executable, ROOT / "scripts/screenshot.py", "--help"], capture_output=True, text=True)
    assert done.returncode == 0 and "usage:" in done.stdout


def test_play_says_that_it_converts_a_file_and_where_the_old_copy_is(tmp_path):
    shutil.copy(FOLDER / "format-1.db", "old.db")
    command = [sys.executable, "-c", "from bot import cli; cli.main()", "play", "--json", "--db", "old.db"]
    first, second = (subprocess.run(command, input="quit\n", capture_output=True, text=True) for _ in range(2))
    [kept] = tmp_path.glob("old.format1.*.db")
    assert "Converting old.db from format 1" in first.stderr and f"The old copy is {kept.name}" in first.stderr
    assert first.stdout == second.stdout and not second.stderr


def test_doctor_shows_the_age_of_the_newest_backup(spellwright, played, monkeypatch):
    assert re.search("advice  Backups: .*There is none yet", spellwright("doctor")[1])
    now = time.time()
    for hours, words in (80, "advice  Backups: .* 3 days ago"), (5, "ok      Backups: .* 5 hours ago"):
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda hours=hours: now - 3600 * hours)
            spellwright("backup", f"spellwright-20200101-0000{hours:02}.db")
        assert re.search(words, spellwright("doctor")[1])
    monkeypatch.setenv("BACKUP_DIR", "unplugged/backups")
    assert re.search("PROBLEM Backups: .*unplugged is not a folder", spellwright("doctor")[1])
    monkeypatch.setenv("BACKUP_KEEP", "0")
    assert "advice  Backups: Daily backups are off" in spellwright("doctor")[1]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: spoil_entry(path, 777), "entry #777 of campaign 1 cannot be read"),
        (lambda path: sql(path, "UPDATE rows SET doc = x'7b' WHERE kind = 'caster'"), "a row of campaign 1"),
    ],
)
def test_doctor_and_backup_read_the_whole_log_and_every_row(spellwright, played, spoil, words):
    lengthen(played, 2_000)
    spoil(played)
    assert re.search(f"PROBLEM Database: .*{words}", spellwright("doctor")[1])
    status, output = spellwright("backup")
    assert status == 78 and words in output and list(Path().iterdir()) == [Path("data")]


@pytest.mark.parametrize("newer_entries", [0, 20_000])
def test_a_format_2_database_whose_log_is_json_is_refused_untouched(spellwright, tmp_path, monkeypatch, newer_entries):
    """The builds before 0.2.0 wrote such files, and 0.2.0 added its own entries to them."""
    path = shutil.copy(FOLDER / "format-2.db", tmp_path / "early.db")
    [(early,)] = sql(path, "SELECT max(id) FROM entries")
    if newer_entries:
        lengthen(path, newer_entries)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.create_function("as_json", 1, lambda body: json.encode(msgpack.decode(body)))
        db.execute("UPDATE entries SET body = as_json(body), undo = NULL WHERE id <= ?", (early,))
    before = path.read_bytes()
    monkeypatch.setenv("SPELLWRIGHT_DB", str(path))
    for command in ("play", "--db", path), ("backup",), ("doctor",):
        status, output = spellwright(*command)
        assert status and "unreleased build" in output and "/campaign export" in output
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == before
