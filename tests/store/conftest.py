import os
import shutil
from pathlib import Path

import pytest

from bot import cli, formats
from bot.store import database
from bot.store.store import Store
from tests.fixtures.make import FOLDER
from tests.store.shelf import KINDS, SETTINGS


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data" / "spellwright.db"


@pytest.fixture
async def store(path):
    opened = await Store.open(path, KINDS)
    yield opened
    await opened.close()


@pytest.fixture
def bare_folder(tmp_path, monkeypatch):
    """Work in an empty folder that is also the home folder, with no settings and no saved token."""
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    for name in *SETTINGS, "XDG_DATA_HOME", "XDG_CONFIG_HOME":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def spellwright(bare_folder, capsys):
    """Run the command in this process, and return its exit status and output."""

    def run(*args):
        assert "DISCORD_TOKEN" not in os.environ and not Path(".env").exists(), "this could reach Discord"
        return cli.main([str(each) for each in args]), "".join(capsys.readouterr())

    return run


@pytest.fixture
def played(path, bare_folder, monkeypatch):
    """The two campaigns of a released fixture, in today's format, as the database that the settings name."""
    path.parent.mkdir()
    shutil.copy(FOLDER / "format-2.db", path)
    path.chmod(0o600)
    database.claim(path, formats.convert)()
    next(path.parent.glob("*.format2.*")).unlink()
    monkeypatch.setenv("SPELLWRIGHT_DB", str(path))
    return path
