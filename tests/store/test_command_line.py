"""Settings, `backup` and `doctor`. Whatever has a token is tried on the stand-in, in tests/wire."""

import asyncio
import os
import re
import shutil
import ssl
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from bot import cli, daemon, settings
from bot.store import database
from bot.ui import failures
from tests.platforms import posix_only
from tests.store.shelf import sql

NAMES = "DISCORD_TOKEN", "SPELLWRIGHT_DB", "BACKUP_DIR", "BACKUP_KEEP", "SHARD_COUNT", "SHARD_IDS", "PRIVACY_URL"
ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def bare_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    for name in *NAMES, "XDG_DATA_HOME", "XDG_CONFIG_HOME":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def made(path, monkeypatch):
    monkeypatch.setenv("SPELLWRIGHT_DB", str(path))
    database.claim(path)()
    return path


@pytest.fixture
def spellwright(capsys):
    def run(*args):
        assert "DISCORD_TOKEN" not in os.environ and not Path(".env").exists(), "this could reach Discord"
        return cli.main(args), "".join(capsys.readouterr())

    return run


def test_bare_it_explains_both_ways_in(spellwright):
    status, output = spellwright()
    assert status == 0 and all(words in output for words in ("spellwright play", "spellwright run", "DISCORD_TOKEN"))


def test_the_example_lists_every_setting_and_changes_none(tmp_path):
    defaults = settings.load()
    example = shutil.copy(ROOT / ".env.example", tmp_path / ".env")
    assert re.findall(r"^(\w+)=", example.read_text(), re.MULTILINE) == list(NAMES)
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
